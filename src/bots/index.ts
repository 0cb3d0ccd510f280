// The `serpentry/bots` entry point. Whatever is exported here is promised for good.
export { greedy } from './greedy.ts';
export { hunter } from './hunter/hunter.ts';
export { slime } from './slime.ts';
export { solver } from './solver/solver.ts';
