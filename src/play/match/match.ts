import type { Replay } from '../../engine/replay/replay.ts';
import type { NamedBot, Roster } from '../bots.ts';
import type { Keymap } from '../input/keys.ts';
import { freshSeed, type Setup } from '../setup.ts';
import { headline, SEAT_NAMES } from '../words.ts';
import { battleKeymap, botsIn, type Lineup } from './lineup.ts';
import { Pace } from './pace.ts';
import { Round, type RoundListener } from './round.ts';

/** Battle rounds, until someone has won enough of them. Dismissing the last result starts a rematch. */
export class Match {
  round: Round;
  /** Rounds won, by seat. */
  wins: number[];
  /** Counted from 1. */
  roundNumber = 1;
  readonly lineup: Lineup;
  readonly keymap: Keymap;
  readonly #setup: Setup;
  readonly #bots: readonly NamedBot[];
  readonly #seed: number | null;
  readonly #listener: RoundListener;
  readonly #pace = new Pace();

  /** With a seed, round n has that seed plus n - 1. */
  constructor(
    setup: Setup,
    lineup: Lineup,
    roster: Roster,
    seed: number | null,
    listener: RoundListener = {},
  ) {
    this.lineup = lineup;
    this.keymap = battleKeymap(lineup, setup.rules);
    this.#setup = setup;
    this.#bots = botsIn(lineup, setup.rules, roster);
    this.#seed = seed;
    this.#listener = listener;
    this.wins = Array(setup.rules.players).fill(0);
    this.round = this.#newRound();
  }

  /** The seat that has won the match, once one has. */
  get champion(): number | undefined {
    const seat = this.wins.indexOf(this.lineup.rounds);
    return seat < 0 ? undefined : seat;
  }

  /** What to announce when a round is over. */
  get verdict(): string {
    const { champion, round } = this;
    return champion === undefined ? headline(round.replay) : `${SEAT_NAMES[champion]} wins the match!`;
  }

  /** What going on from a result leads to. */
  get nextUp(): string {
    return this.champion === undefined ? 'Next round' : 'Rematch';
  }

  next(): void {
    if (this.champion !== undefined) {
      this.wins = this.wins.map(() => 0);
      this.roundNumber = 0;
    }
    this.roundNumber++;
    this.round = this.#newRound();
    this.#listener.dismissed?.();
  }

  #newRound(): Round {
    const seed = this.#seed === null ? freshSeed() : (this.#seed + this.roundNumber - 1) >>> 0;
    // Whoever loses their snake should see what becomes of the others before it all speeds up.
    const pace = this.#bots.length < this.#setup.rules.players ? new Pace() : this.#pace;
    const listener: RoundListener = {
      stepped: this.#listener.stepped,
      ended: (replay) => this.#score(replay),
      dismissed: () => this.next(),
    };
    return new Round(this.#setup, seed, this.#bots, listener, pace);
  }

  #score(replay: Replay): void {
    if (replay.result.winner !== null) this.wins[replay.result.winner]++;
    this.#listener.ended?.(replay);
  }
}
