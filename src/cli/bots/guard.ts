import type { Random } from '../../base/random.ts';
import { type Bot, type Player, STRAIGHT, type Turn } from '../../engine/core/player.ts';
import type { Position } from '../../engine/core/position.ts';
import { describeThrown, describeValue, type Faults, withFault } from './faults.ts';
import type { Watchdog } from './watchdog.ts';

export interface Guard {
  readonly name: string;
  readonly watchdog: Watchdog;
  /** Hears of a player's first fault. */
  readonly onFault: (faults: Faults) => void;
}

/** Plays a person's bot, which is shown only copies and may do anything at all. */
export class GuardedPlayer implements Player {
  faults: Faults | undefined;
  readonly #makePlayer: () => Player;
  readonly #guard: Guard;
  #player: Player | undefined;
  /** Its copies of what lasts all game. */
  #constants: Pick<Position, 'rules' | 'grid'> | undefined;

  constructor(bot: Bot, random: Random, guard: Guard) {
    this.#makePlayer = () => bot(random);
    this.#guard = guard;
  }

  turn(position: Position, seat: number): Turn {
    const { name, watchdog } = this.#guard;
    const step = position.steps + 1;
    watchdog.currentMove = { name, step };
    const answer = watchdog.watch(() => this.#ask(this.#copyOf(position), seat));
    if (typeof answer === 'number') return answer;

    this.faults = withFault(this.faults, step, answer);
    if (this.faults.count === 1) this.#guard.onFault(this.faults);
    return STRAIGHT;
  }

  /** A turn, or what went wrong. */
  #ask(position: Position, seat: number): Turn | string {
    try {
      this.#player ??= this.#makePlayer();
      const answer: unknown = this.#player.turn(position, seat);
      if (isMove(answer)) return answer;
      // Left alone, the rejection of an async turn would end the program.
      if (answer instanceof Promise) answer.catch(() => {});
      return `it answered ${describeValue(answer)}, not UP, DOWN, LEFT, RIGHT or STRAIGHT`;
    } catch (error) {
      return describeThrown(error);
    }
  }

  #copyOf(position: Position): Position {
    const { rules, grid, cells, links, snakes, prize, shield } = position;
    this.#constants ??= structuredClone({ rules, grid });
    return {
      ...position,
      ...this.#constants,
      cells: cells.slice(),
      links: links.slice(),
      snakes: snakes.map((snake) => ({ ...snake, start: { ...snake.start } })),
      prize: { ...prize },
      shield: { ...shield },
      extraFood: [...position.extraFood],
      items: position.items.map((item) => ({ ...item })),
      hazards: position.hazards?.slice() ?? null,
    };
  }
}

/** Greater numbers are key presses, which would let a bot move before its rivals. */
function isMove(answer: unknown): answer is Turn {
  return typeof answer === 'number' && Number.isInteger(answer) && answer >= 0 && answer <= STRAIGHT;
}
