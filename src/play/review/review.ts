import { DEFAULT_DEPTH } from '../../arena/escape/depth.ts';
import { type Analysis, acceptableMoves, analyse, findEscape, loserOf } from '../../arena/escape/escape.ts';
import type { Task } from '../../arena/escape/search.ts';
import { requestAt } from '../../arena/log/request.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { type ReadClock, timeLimit } from '../match/clock.ts';
import type { ReplayMatch } from '../match/replay-match.ts';
import { replayName } from '../words.ts';
import { describeChoice, describePlayed, namesOf } from './words.ts';

/** What a frame may spend on a search. */
const SEARCH_MS = 12;

/** A regression case: a seat's request, with the moves that do not lose by force. */
export function caseOf(replay: Replay, analysis: Analysis): object {
  return { ...requestAt(replay, analysis.step, analysis.seat), acceptable: acceptableMoves(analysis) };
}

/** The name of that case's file, without its ending. */
export function caseName(replay: Replay, { step, seat }: Analysis): string {
  return `${replayName(replay)}-step-${step}-seat-${seat + 1}`;
}

/**
 * One snake's choices in a replay that is being watched, with no screen. Whoever shows it calls `tick` on every
 * frame, and wherever the match is paused that snake's moves get judged.
 */
export class Review {
  /** Whose moves are judged; undefined until someone asks. */
  seat: number | undefined;
  readonly #replay: Replay;
  readonly #match: ReplayMatch;
  readonly #depth: number;
  /** By seat, and null for one that never had any. */
  readonly #escapes = new Map<number, Analysis | null>();
  #latest: Analysis | undefined;
  #search: { readonly task: Task<unknown>; readonly step: number | 'escape' } | undefined;

  constructor(replay: Replay, match: ReplayMatch, depth = DEFAULT_DEPTH) {
    this.#replay = replay;
    this.#match = match;
    this.#depth = depth;
  }

  /** Of the board that is shown, once it is ready. */
  get analysis(): Analysis | undefined {
    const { position, isRunning } = this.#match;
    if (this.seat === undefined || isRunning) return undefined;
    const known = [this.#escapes.get(this.seat), this.#latest];
    return known.find((one) => one?.seat === this.seat && one?.step === position.steps) ?? undefined;
  }

  /** Those that have a move to make on the board that is shown. */
  get seats(): number[] {
    const { steps, snakes } = this.#match.position;
    return steps < this.#replay.result.steps
      ? snakes.flatMap(({ seat, lives }) => (lives > 0 ? [seat] : []))
      : [];
  }

  get isAtEscape(): boolean {
    return this.analysis !== undefined && this.analysis === this.#escapes.get(this.analysis.seat);
  }

  /** A sentence on how things stand, or empty. */
  get status(): string {
    const { seat, analysis } = this;
    if (seat === undefined) return '';
    const name = namesOf(this.#replay.result)[seat];
    if (this.#search?.step === 'escape') return `Looking for ${name}’s last escape…`;
    if (!analysis) return this.#search ? `Judging ${name}’s moves…` : '';
    const never = this.#escapes.get(seat) === null ? ' never had an escape' : '';
    const lead = this.isAtEscape ? `${name}’s last escape` : name + never;
    const played = describePlayed(analysis);
    return `${lead}: ${describeChoice(analysis)}${played ? `; ${played}` : ''}.`;
  }

  /** Pauses, and judges a seat's moves from now on, or with none stops doing so. */
  follow(seat?: number): void {
    this.#match.pause();
    this.seat = seat;
    this.#search = undefined;
  }

  /** Pauses, and jumps to a seat's last escape once that is found. By default it is the one followed, or the loser. */
  goToEscape(wanted = this.seat): void {
    const { result } = this.#replay;
    const seat = wanted !== undefined && result.snakes[wanted].death ? wanted : loserOf(result);
    if (seat === undefined || (seat === this.seat && this.#search?.step === 'escape')) return;
    this.follow(seat);
    this.#search = { task: this.#jump(seat), step: 'escape' };
  }

  /** Pauses, and follows a seat that has a move to make: the one followed if it can, or else the loser. */
  followLiving(): void {
    const { seats } = this;
    const wishes = [this.seat, loserOf(this.#replay.result), ...seats];
    this.follow(wishes.find((seat) => seat !== undefined && seats.includes(seat)) ?? this.seat);
  }

  /** The keys that both viewers share. Tells whether it meant anything. */
  press(code: string): boolean {
    if (code === 'KeyE') {
      this.goToEscape();
    } else if (code === 'KeyS') {
      this.follow(this.seats.find((seat) => seat > (this.seat ?? -1)));
    }
    return code === 'KeyE' || code === 'KeyS';
  }

  tick(readClock?: ReadClock): void {
    const { seat } = this;
    const { position, isRunning, target } = this.#match;
    if (seat === undefined || isRunning || target !== undefined) {
      this.#search = undefined;
    } else if (this.#search?.step !== 'escape' && this.#search?.step !== position.steps) {
      const isWanted = !this.analysis && this.seats.includes(seat);
      this.#search = isWanted ? { task: this.#judge(seat, position.steps), step: position.steps } : undefined;
    }
    const hasTime = timeLimit(SEARCH_MS, readClock);
    while (this.#search && hasTime()) if (this.#search.task.next().done) this.#search = undefined;
  }

  *#jump(seat: number): Task<void> {
    if (!this.#escapes.has(seat)) this.#escapes.set(seat, yield* findEscape(this.#replay, seat, this.#depth));
    this.#match.seek(this.#escapes.get(seat)?.step ?? 0);
  }

  *#judge(seat: number, step: number): Task<void> {
    this.#latest = yield* analyse(this.#replay, seat, step, this.#depth);
  }
}
