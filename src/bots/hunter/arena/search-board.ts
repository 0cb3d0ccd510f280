import type { Direction } from '../../../engine/board/direction.ts';
import type { Cell } from '../../../engine/board/grid.ts';

/** The most steps that a search looks ahead. */
export const MAX_PLIES = 60;

/** The searcher is side 0, and whichever rival answers it is side 1. */
export type Side = 0 | 1;

/** What a step comes to for the searcher. */
export const Outcomes = { open: 0, lost: 1, won: 2, drawn: 3 } as const;
export type Outcome = (typeof Outcomes)[keyof typeof Outcomes];

/** The positions along one line of play. Ply 0 is the real one. */
export interface SearchBoard {
  /** What playing and evaluating one step costs, in units of work: a few nanoseconds each. */
  readonly stepCost: number;
  /** What `evaluate` would have to give for a draw to be as good. */
  readonly drawValue: number;
  /** The directions that hit no wall or body, as bits. */
  moves(ply: number, side: Side): number;
  headAt(ply: number, side: Side): Cell;
  /** Makes the next ply from this one. */
  play(ply: number, move: Direction, reply: Direction): Outcome;
  /** Roughly the log-odds that the searcher wins. */
  evaluate(ply: number): number;
}
