import type { GameDefinition } from '../game.ts';
import { breakout } from './breakout.ts';
import { connect4 } from './connect4.ts';
import { dino } from './dino.ts';
import { invaders } from './invaders.ts';
import { maze } from './maze.ts';
import { snake } from './snake.ts';
import { wumpus } from './wumpus.ts';

/** In the menu's order. */
export const GAMES: readonly GameDefinition[] = [dino, snake, breakout, connect4, invaders, wumpus, maze];
