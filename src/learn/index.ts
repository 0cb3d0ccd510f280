// The `serpentry/learn` entry point. Whatever is exported here is promised for good.
export { modelBot } from './bot.ts';
export { type Batch, type BatchResult, createBatch } from './environment/batch.ts';
export { createEnvironment, type Environment, type StepResult } from './environment/environment.ts';
export type { EnvironmentOptions } from './environment/task.ts';
export { type Model, makeModel, parseModel } from './network/model.ts';
