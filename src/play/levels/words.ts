// What browser and terminal both say about a level.

import type { Position } from '../../engine/core/position.ts';
import { MODE_NAMES } from '../../engine/rules/modes.ts';
import { RULES } from '../../engine/rules/rules.ts';
import type { Win } from '../storage/documents/levels.ts';
import { lastDeathOf, loneDeath } from '../words.ts';
import type { Level } from './level.ts';
import { isSprint, MOST_STARS, secondsOf, starsFor } from './stars.ts';

export function drawStars(stars: number): string {
  return '★'.repeat(stars).padEnd(MOST_STARS, '☆');
}

/** A shipped level has a number. */
export function titleOf({ level, number }: { level: Level; number?: number }): string {
  return number ? `${number}. ${level.title}` : level.title;
}

export function taskOf(level: Level): string {
  const { task, goal, setup } = level;
  return task || `Reach a score of ${goal}${isSprint(level) ? ` in ${setup.rules.sprint} seconds` : ''}.`;
}

/** Rounded up, so that a run that missed a mark never seems to have met it. */
export function clockOf(level: Level, steps: number): string {
  return (Math.ceil(10 * secondsOf(level, steps) - 1e-9) / 10).toFixed(1);
}

/** "18.4 s", or for a sprint "score 21". */
export function describeWin(level: Level, { score, steps }: Win): string {
  return isSprint(level) ? `score ${score}` : `${clockOf(level, steps)} s`;
}

/** "★★ 24 s · ★★★ 19 s" */
export function describeMarks(level: Level): string {
  const { marks } = level;
  const unit = isSprint(level) ? '' : ' s';
  return marks ? `★★ ${marks.two}${unit} · ★★★ ${marks.three}${unit}` : '';
}

/** The stars that a game is playing for, and their mark: the most still in time, or in a sprint the next. */
export function nextMark(level: Level, { steps, snakes }: Position): { stars: number; mark: string } {
  const { marks, goal } = level;
  if (!marks) return { stars: MOST_STARS, mark: '–' };
  const earned = starsFor(level, { score: snakes[0].score, steps });
  if (!isSprint(level))
    return { stars: earned, mark: ['–', `${marks.two} s`, `${marks.three} s`][earned - 1] };
  const stars = snakes[0].score < goal ? 1 : Math.min(earned + 1, MOST_STARS);
  return { stars, mark: String([goal, marks.two, marks.three][stars - 1]) };
}

/** What ended a try that did not win. */
export function describeLoss({ end, snakes: [snake] }: Position): string {
  if (end === 'crashed') return loneDeath(lastDeathOf(snake));
  return end === 'won' ? 'The board is full' : 'Out of time';
}

/** What sets a level apart: "Keys", "Fog". */
export function featuresOf({ setup: { rules } }: Level): string[] {
  const modes = MODE_NAMES.filter((name) => rules[name] !== RULES[name].initial);
  return [
    ...modes.map((name) => RULES[name].label),
    ...(rules.wrap ? ['Wrap'] : []),
    ...(rules.prize === 'running' ? ['Running food'] : []),
    ...(rules.growth > 1 ? ['Fast growth'] : []),
  ];
}
