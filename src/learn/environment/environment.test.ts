import { expect, test } from 'vitest';
import { positionOf } from '../../../test/support/games/drawing.ts';
import { slime } from '../../bots/slime.ts';
import { parseReplay } from '../../engine/replay/check.ts';
import { makeReplay } from '../../engine/replay/file.ts';
import { createRules } from '../../engine/rules/parse.ts';
import { createBatch } from './batch.ts';
import { createEnvironment } from './environment.ts';
import { senseGrid } from './grid.ts';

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
  expect(() => createEnvironment({ senses: 'sonar' })).toThrow('or grid, not "sonar"');
  expect(() => createEnvironment({ rules: createRules('battle') })).toThrow('needs solo rules');
  expect(() => createEnvironment({ opponents: [slime] })).toThrow('needs the rules of a battle');
  expect(() => createEnvironment().replay({ previous: true })).toThrow('no previous game');
  expect(() => createBatch(0)).toThrow('the count must be a whole number from 1 to 65536, not 0');
  expect(() => createBatch(2).step([0])).toThrow('an action for each of 2 games, not 1');
  expect(() => createBatch(2).step([0, 3])).toThrow('An action must be 0, 1 or 2, not 3');
  expect(() => createBatch(2).position(2)).toThrow('A game must be from 0 to 1, not 2');
});

test('a battle is won by outliving the opponent', () => {
  const rules = createRules('arena');
  const environment = createEnvironment({
    rules,
    opponents: [() => ({ turn: () => 4 })],
    rewards: { win: 3 },
  });
  environment.reset(1);
  expect(playOut(environment, 1).at(-1)).toMatchObject({ reward: 3, terminated: true });
});

test.each(['basic', 'rich', 'sight', 'grid'])(
  'a battle with %s senses ends with the learner, and replays',
  (senses) => {
    const environment = createEnvironment({
      senses,
      rules: createRules('arena', { players: 3 }),
      opponents: [slime, slime],
    });
    environment.reset(2);
    const results = playOut(environment, 0);
    expect(results.at(-1)).toMatchObject({ reward: -10, terminated: true, truncated: false });
    expect(new Set(results.at(-1).observation)).toEqual(new Set([0]));
    environment.reset(3);
    const { result } = parseReplay(makeReplay(environment.replay({ previous: true })));
    expect(result).toMatchObject({ seed: 2, steps: results.length, end: 'stalled' });
  },
);

test('a batch plays as single games do, and starts each again a step after its end', () => {
  const options = { senses: 'grid', rules: createRules('neuro', { size: '6x5' }) };
  const [batch, single] = [createBatch(3, options), createEnvironment(options)];
  const last = (observations) => observations.subarray(2 * batch.observationSize);
  expect(batch.observationShape).toEqual([10, 5, 6]);
  expect(last(batch.reset(10))).toEqual(single.reset(12));
  for (const { observation, reward, terminated, score } of playOut(single, 0)) {
    const result = batch.step([1, 2, 0]);
    expect([last(result.observations), result.rewards[2], result.terminated[2], result.scores[2]]).toEqual([
      observation,
      Math.fround(reward),
      +terminated,
      score,
    ]);
  }
  const { observations, rewards, terminated } = batch.step([1, 2, 0]);
  expect([last(observations), rewards[2], terminated[2]]).toEqual([single.reset(15), 0, 0]);
  expect(batch.replay(2, { previous: true })).toEqual(single.replay({ previous: true }));
});

test('the grid has a plane for each thing', () => {
  const values = new Float32Array(10 * 5);
  senseGrid(positionOf('> A . * #'), 0, values);
  const planes = Array.from({ length: 10 }, (_, plane) =>
    values.subarray(5 * plane, 5 * plane + 5).join(' '),
  );
  expect(Object.entries(planes).filter(([, plane]) => plane !== '0 0 0 0 0')).toEqual([
    ['0', '0 0 0 0 1'],
    ['1', '0.5 1 0 0 0'],
    ['5', '0 1 0 0 0'],
    ['8', '0 0 0 1 0'],
  ]);
});
