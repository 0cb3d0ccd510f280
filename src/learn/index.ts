// The `serpentry/learn` entry point. Whatever is exported here is promised for good.
export { modelBot } from './bot.ts';
export {
  createEnvironment,
  type Environment,
  type EnvironmentOptions,
  type StepResult,
} from './environment.ts';
export { type Model, makeModel, parseModel } from './network/model.ts';
