import type { Direction } from '../../engine/board/direction.ts';
import { Events } from '../../engine/core/events.ts';
import { advance, createGame, type Game } from '../../engine/core/game.ts';
import { DROP_SHIELD, type Move, type Player, STRAIGHT } from '../../engine/core/player.ts';
import { type Position, speedOf } from '../../engine/core/position.ts';
import { isStalled, seatBot } from '../../engine/core/runner.ts';
import { Recorder, type Replay } from '../../engine/replay/replay.ts';
import { TurnQueue } from '../../engine/turn-queue.ts';
import type { NamedBot } from '../bots.ts';
import { CONFIRM_KEYS, type Keymap, PAUSE_KEY, type Steer } from '../input/keys.ts';
import type { Setup } from '../setup.ts';
import { Clock, type ReadClock } from './clock.ts';
import { FULL_SPEED, PACE_KEYS, Pace } from './pace.ts';

export type Phase = 'ready' | 'countdown' | 'playing' | 'paused' | 'over';

const COUNT_FROM = 3;
const COUNT_MS = 600;

/** How long a result ignores every key, so that those still being mashed do not dismiss it. */
const RESULT_GUARD_MS = { solo: 400, battle: 1200 };

export interface RoundListener {
  /** A hurried step is one of many that go by faster than the rules' own speed. */
  stepped?(position: Position, isFastForward: boolean): void;
  ended?(replay: Replay): void;
  /** Someone has seen the result and wants to go on. */
  dismissed?(): void;
}

/** One game in real time, from waiting for a key to its result. Browser and terminal both drive this. */
export class Round {
  phase: Phase = 'ready';
  /** It counts only while bots alone are playing. */
  pace: Pace;
  readonly setup: Setup;
  /** From the first seat on. */
  readonly seatedBots: readonly NamedBot[];
  /** Who plays each snake: a bot, or null for a person. */
  readonly bots: readonly (string | null)[];
  readonly game: Game;
  readonly players: readonly Player[];
  readonly #listener: RoundListener;
  readonly #recorder: Recorder;
  readonly #clock = new Clock();
  readonly #prizeMoves: Move[] = [];
  #presses = 0;
  #phaseMs = 0;

  /** Bots take the first seats. */
  constructor(
    setup: Setup,
    seed: number,
    bots: readonly NamedBot[],
    listener: RoundListener = {},
    pace = new Pace(),
  ) {
    this.pace = pace;
    this.setup = setup;
    this.seatedBots = bots.slice(0, setup.rules.players);
    this.game = createGame(setup.rules, seed);
    this.bots = this.position.snakes.map(({ seat }) => bots[seat]?.name ?? null);
    const snakes = this.bots.map((_, seat) =>
      bots[seat] ? seatBot(bots[seat].bot, this.game, seat) : new TurnQueue(),
    );
    const prize: Player = { turn: () => this.#prizeMoves.shift() ?? STRAIGHT };
    this.players = setup.rules.prize === 'steered' ? [...snakes, prize] : snakes;
    this.#listener = listener;
    this.#recorder = new Recorder(this.game);
  }

  get position(): Position {
    return this.game.position;
  }

  /** How far the last step's motion has got, from 0 to 1. */
  get progress(): number {
    return this.#clock.progress;
  }

  /** The number that the countdown shows. */
  get count(): number {
    return COUNT_FROM - Math.floor(this.#phaseMs / COUNT_MS);
  }

  /** Whether bots alone are playing, or played the whole round. */
  get isWatched(): boolean {
    const hasEndedWithPeople = this.phase === 'over' && this.bots.includes(null);
    return this.#onlyBotsAlive && !hasEndedWithPeople;
  }

  /** How many times the rules' own speed the game is going at. */
  get speedFactor(): number {
    return this.phase === 'playing' && this.isWatched ? this.pace.multiple : 1;
  }

  /** Begun, but not over. */
  get isUnfinished(): boolean {
    return this.phase !== 'over' && this.position.steps > 0;
  }

  get canSkip(): boolean {
    return this.phase === 'playing' && this.setup.rules.mode === 'battle' && this.#onlyBotsAlive;
  }

  get canDismiss(): boolean {
    return this.phase === 'over' && this.#phaseMs >= RESULT_GUARD_MS[this.setup.rules.mode];
  }

  /** The game so far. */
  get replay(): Replay {
    return this.#recorder.finish(this.setup.ruleset, this.bots);
  }

  /** The way that a snake is about to go, as far as anyone knows. */
  intentOf(seat: number): Direction {
    const player = this.players[seat];
    return (player instanceof TurnQueue ? player.next : undefined) ?? this.position.snakes[seat].heading;
  }

  pressKey(code: string, keymap: Keymap): void {
    const steer = keymap.get(code);
    const action = this.isWatched ? PACE_KEYS.get(code) : undefined;
    if (code === PAUSE_KEY) this.togglePause();
    else if (steer) this.steer(steer);
    else if (action === 'step') this.stepOnce();
    else if (action) this.pace.shift(action === 'faster' ? 1 : -1);
    else if (CONFIRM_KEYS.includes(code) || this.phase === 'ready') this.confirm();
  }

  steer({ seat, move }: Steer): void {
    const { mode } = this.setup.rules;
    if (this.phase === 'ready' || (this.phase === 'paused' && mode === 'solo')) this.#start();
    if (this.phase !== 'playing' && this.phase !== 'countdown') return;

    const player = this.players[seat];
    if (player instanceof TurnQueue) {
      // Of the keys pressed before the start only the last counts: nobody plans three turns ahead there.
      if (this.phase === 'countdown') player.clear();
      player.press(this.position, seat, move as Direction, ++this.#presses);
    } else if (seat === this.bots.length) {
      this.#steerPrize(move);
    }
  }

  /** Enter, a tap or a gamepad's A: whatever "go on" means just now. */
  confirm(): void {
    if (this.phase === 'ready' || this.phase === 'paused') this.#start();
    else if (this.canSkip) this.#skip();
    else if (this.canDismiss) this.#listener.dismissed?.();
  }

  pause(): void {
    if (this.phase === 'playing' || this.phase === 'countdown') this.#enter('paused');
  }

  togglePause(): void {
    if (this.phase === 'paused') this.#start();
    else this.pause();
  }

  /** Pauses bots, and plays one step. */
  stepOnce(): void {
    if (!this.isWatched || this.phase === 'over') return;
    this.#enter('paused');
    this.#clock.progress = 0;
    this.#step(false);
  }

  /** Call on every frame, with its time in milliseconds. Without `readClock`, steps are taken to cost nothing. */
  tick(now: number, readClock: ReadClock = () => now): void {
    const elapsed = this.#clock.frame(now);
    this.#phaseMs += elapsed;
    if (this.phase === 'countdown' && this.count <= 0) this.#enter('playing');

    if (this.phase === 'playing') {
      const { speedFactor } = this;
      this.#clock.run(
        elapsed,
        speedOf(this.position) * speedFactor,
        () => this.#step(speedFactor > 1),
        readClock,
      );
    } else if (this.phase === 'over' || this.phase === 'ready' || this.isWatched) {
      this.#clock.settle(elapsed, speedOf(this.position));
    }
  }

  get #onlyBotsAlive(): boolean {
    return this.position.snakes.every(({ seat, lives }) => lives === 0 || this.bots[seat]);
  }

  #start(): void {
    const { mode, prize } = this.setup.rules;
    const isAnyoneSteering = !this.isWatched || prize === 'steered';
    this.#enter(mode === 'battle' && isAnyoneSteering ? 'countdown' : 'playing');
  }

  /** With a pace of its own, so that the next round is not skipped too. */
  #skip(): void {
    this.pace = new Pace(FULL_SPEED);
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.#phaseMs = 0;
  }

  /** The latest direction wins, and a shield is never dropped twice. */
  #steerPrize(move: Move): void {
    const same = this.#prizeMoves.findIndex((other) => (other === DROP_SHIELD) === (move === DROP_SHIELD));
    if (same >= 0) this.#prizeMoves.splice(same, 1);
    this.#prizeMoves.push(move);
  }

  /** Plays a step, and tells whether play goes on. */
  #step(isFastForward: boolean): boolean {
    const { position } = this;
    advance(this.game, this.players);
    this.#recorder.record();
    this.#listener.stepped?.(position, isFastForward);

    if (position.end !== null || (this.#onlyBotsAlive && isStalled(position))) {
      this.#enter('over');
      this.#listener.ended?.(this.replay);
    } else if (position.rules.mode === 'solo' && !this.bots[0] && position.snakes[0].events & Events.died) {
      this.#enter('ready');
    }
    return this.phase === 'playing';
  }
}
