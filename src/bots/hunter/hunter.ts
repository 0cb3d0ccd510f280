import type { Random } from '../../base/random.ts';
import type { Cell } from '../../engine/board/grid.ts';
import type { Bot, Turn } from '../../engine/core/player.ts';
import type { Position } from '../../engine/core/position.ts';
import type { Insight, OpenPlayer } from '../insight.ts';
import { type Line, Search } from './search.ts';
import { Territory } from './territory.ts';

class HunterPlayer implements OpenPlayer {
  readonly #random: Random;
  #search: Search | undefined;
  #shown: Territory | undefined;
  #line: Line | undefined;
  /** The steps that had been played when the line was chosen. */
  #chosenAt = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  turn(position: Position, seat: number): Turn {
    this.#search ??= new Search(position, seat, this.#random);
    this.#line = this.#search.bestLine(position);
    this.#chosenAt = position.steps;
    return this.#line.move;
  }

  insight(position: Position, seat: number): Insight {
    const { grid } = position;
    this.#shown ??= new Territory(grid);
    this.#shown.survey(position, Infinity);
    const territory = new Int8Array(grid.area);
    for (let cell = 0; cell < grid.area; cell++) territory[cell] = this.#shown.ownerOf(cell);
    return { territory, plan: this.#planFrom(position, seat) };
  }

  /** What is left of the line, unless the step went another way. */
  #planFrom({ snakes, steps }: Position, seat: number): Cell[] {
    const { head, lives } = snakes[seat];
    let line = this.#line;
    if (steps !== this.#chosenAt) line = lives > 0 && line?.cell === head ? line.rest : undefined;
    const plan: Cell[] = [];
    for (; line; line = line.rest) if (line.cell !== (plan.at(-1) ?? head)) plan.push(line.cell);
    return plan;
  }
}

/** Looks ahead for the move that leaves it the most length and territory, and its rivals the least. */
export const hunter: Bot = (random) => new HunterPlayer(random);
