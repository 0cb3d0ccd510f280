import { expect, test } from 'vitest';
import { createGame, createRules } from '../engine/index.ts';
import { timeLeft } from './words.ts';

test('the time left follows the speed-up', () => {
  const { position } = createGame(createRules('classic', { stepLimit: 600, speed: 5, speedUp: 1 }), 1);
  expect(timeLeft(position)).toBe('2:00');
  position.snakes[0].meals = 5;
  expect(timeLeft(position)).toBe('1:00');
});
