import { expect, test } from 'vitest';
import { createRules } from '../engine/rules/parse.ts';
import { createEnvironment } from './environment.ts';

function playOut(environment, action) {
  const results = [environment.step(action)];
  while (!results.at(-1).terminated && !results.at(-1).truncated) results.push(environment.step(action));
  return results;
}

test('a crash terminates', () => {
  const environment = createEnvironment();
  expect([...environment.reset(1)]).toEqual([0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
  const results = playOut(environment, 0);
  expect(results).toHaveLength(16);
  expect(results[0]).toMatchObject({ reward: -0.01, terminated: false });
  expect(results[15]).toMatchObject({ reward: -10, terminated: true, truncated: false });
  expect(results[0].observation).not.toEqual(results[15].observation);
  expect(() => environment.step(0)).toThrow('call reset');
});

test('the step limit truncates', () => {
  const environment = createEnvironment({ senses: 'rich', rewards: { crash: -1 } });
  expect(environment.reset(1)).toHaveLength(26);
  const results = playOut(environment, 1);
  expect([results.length, results.at(-1)]).toMatchObject([
    401,
    { reward: -1, terminated: false, truncated: true },
  ]);
});

test('food is rewarded', () => {
  const environment = createEnvironment();
  environment.reset(1);
  environment.position.prize.cell = environment.position.snakes[0].head + 1;
  expect(environment.step(0)).toMatchObject({ reward: 10, score: 1 });
});

test('mistakes are named', () => {
  expect(() => createEnvironment().step(3)).toThrow('An action must be 0, 1 or 2');
  expect(() => createEnvironment({ senses: 'sonar' })).toThrow('senses must be basic or rich');
  expect(() => createEnvironment({ rules: createRules('battle') })).toThrow('needs solo rules');
});
