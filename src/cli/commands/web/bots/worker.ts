import { workerData } from 'node:worker_threads';
import { createRandom } from '../../../../base/random.ts';
import type { Player, Turn } from '../../../../engine/core/player.ts';
import { copyPosition, type Position } from '../../../../engine/core/position.ts';
import { type BotFlags, type BotSource, loadSources } from '../../../bots/bots.ts';
import { forbidExit } from '../../../bots/thread.ts';

export interface WorkerSetup {
  readonly sources: readonly BotSource[];
  readonly flags: BotFlags;
}

export type Task = { readonly game: number } & (
  | { readonly kind: 'start'; readonly source: string; readonly seed: number; readonly position: Position }
  | { readonly kind: 'move'; readonly seat: number; readonly board: Omit<Position, 'rules' | 'grid'> }
  | { readonly kind: 'end' }
);

export interface Answer {
  readonly turn: Turn;
  readonly ms: number;
}

forbidExit();

const { sources, flags }: WorkerSetup = workerData[1];
const bots = await loadSources(sources, flags);
const games = new Map<number, { readonly player: Player; readonly position: Position }>();

export default function run(task: Task): Answer | undefined {
  const game = games.get(task.game);
  if (task.kind === 'start') {
    const player = bots.find(({ name }) => name === task.source)?.bot(createRandom(task.seed));
    if (player) games.set(task.game, { player, position: task.position });
  } else if (task.kind === 'end') {
    games.delete(task.game);
  } else if (game) {
    const began = performance.now();
    const position = copyPosition({ ...game.position, ...task.board }, game.position);
    return { turn: game.player.turn(position, task.seat), ms: performance.now() - began };
  }
  return undefined;
}
