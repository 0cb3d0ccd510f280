import type { Random } from '../../../base/random.ts';
import { NOWHERE } from '../../board/grid.ts';
import { addWall, type Position, type Snake } from '../position.ts';
import { findPlaceForDanger } from './places.ts';

/** Every second meal leaves a wall, for as long as the board has a fair place for one. */
export function layBrick(position: Position, eater: Snake, random: Random): void {
  if (eater.meals % 2 !== 0) return;
  const cell = findPlaceForDanger(position, random);
  if (cell !== NOWHERE) addWall(position, cell);
}
