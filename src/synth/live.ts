// The audio thread owns the game. It reports each step as one small number, from which the page keeps a copy
// to draw. A bot too heavy for that thread plays ahead elsewhere, and sends its turns back as a tape.
import type { Direction } from '../engine/board/direction.ts';
import { moveOf, type Player, STRAIGHT } from '../engine/core/player.ts';
import { Signals, type Stepper } from './signals.ts';
import { SynthGame } from './steps.ts';

/** A report below these is a step, and is the move that was played in it. */
export const RESTARTED = 8;
/** The tape was thrown away, and the game waits for a new one that starts from where it stands. */
export const WANTS_NEW_TAPE = 9;
export const WANTS_MORE_TAPE = 10;

/** At the fastest tick this lasts 40 seconds, and the next is asked for as soon as it is begun. */
export const TAPE_STEPS = 1024;

export type Command =
  | { readonly steer: Direction }
  | { readonly reset: true }
  | { readonly followsTape: boolean }
  /** `take` counts the new tapes asked for, so that a late piece of an old one is known. */
  | { readonly tape: Uint8Array; readonly take: number };

/** The module as it runs on the audio thread. Rendering allocates nothing. */
export class LiveModule implements Stepper {
  readonly signals: Signals;
  readonly #game: SynthGame;
  readonly #report: (report: number) => void;
  readonly #tape = new Uint8Array(4 * TAPE_STEPS);
  #written = 0;
  #read = 0;
  #take = 0;
  #followsTape = false;

  /** `light` is the bot that plays when there is no tape. */
  constructor(seed: number, rate: number, light: Player, report: (report: number) => void) {
    const player: Player = {
      turn: (position, seat) => (this.#followsTape ? this.#nextOnTape() : light.turn(position, seat)),
    };
    this.#report = report;
    this.#game = new SynthGame(seed, () => player);
    this.#game.listener = {
      stepped: ({ turns }) => report(Math.min(moveOf(turns[0]), STRAIGHT)),
      restarted: () => report(RESTARTED),
    };
    this.signals = new Signals(this, rate);
  }

  get length(): number {
    return this.#game.length;
  }

  set auto(auto: boolean) {
    if (auto === this.#game.auto) return;
    this.#game.auto = auto;
    if (auto && this.#game.game.position.end !== null) this.#game.reset();
    this.#dropTape();
  }

  step(): number {
    const isWaiting = this.#game.auto && this.#followsTape && this.#read === this.#written;
    return isWaiting ? 0 : this.#game.step();
  }

  obey(command: Command): void {
    if ('steer' in command) {
      this.#game.press(command.steer);
    } else if ('reset' in command) {
      this.#game.reset();
      this.#dropTape();
    } else if ('followsTape' in command) {
      this.#followsTape = command.followsTape;
      this.#dropTape();
    } else if (command.take === this.#take) {
      this.#tape.set(command.tape, this.#written % this.#tape.length);
      this.#written += TAPE_STEPS;
    }
  }

  #nextOnTape(): number {
    if (this.#read % TAPE_STEPS === 0) this.#report(WANTS_MORE_TAPE);
    return this.#tape[this.#read++ % this.#tape.length];
  }

  #dropTape(): void {
    this.#read = this.#written = 0;
    if (!this.#followsTape || !this.#game.auto) return;
    this.#take++;
    this.#report(WANTS_NEW_TAPE);
  }
}
