import { describe, expect, test } from 'vitest';
import { fixture } from '../../../test/support/command.ts';
import { parseDocument } from '../../base/document.ts';
import { DROP_SHIELD } from '../../engine/core/player.ts';
import { BUILT_IN_BOTS } from '../bots.ts';
import { letterKeys } from '../input/keys.ts';
import { parseSetup } from '../links/link.ts';
import { SETTINGS } from '../storage/settings.ts';
import {
  battleKeymap,
  clashesIn,
  DEFAULT_LINEUP,
  describeKeys,
  offeredKeys,
  withSeatKeys,
} from './lineup.ts';
import { Match } from './match.ts';

const setupOf = (query) => parseSetup(`ruleset=battle&${query}`);
const lineupOf = (...bots) => ({ ...DEFAULT_LINEUP, bots, rounds: 2 });

describe('keys', () => {
  const seatsOf = (lineup, query, codes) =>
    codes.map((code) => battleKeymap(lineup, setupOf(query).rules).get(code)?.seat);

  test('each of four people has their own', () => {
    expect(seatsOf(lineupOf(), 'players=4', ['KeyA', 'Numpad4', 'ArrowUp', 'KeyJ', 'KeyT'])).toEqual([
      0, 1, 1, 2, 3,
    ]);
  });

  test('a person alone has WASD and the arrows from any seat', () => {
    expect(seatsOf(lineupOf('slime', 'slime'), 'players=3', ['KeyW', 'ArrowUp', 'KeyI', 'KeyT'])).toEqual([
      2,
      2,
      2,
      undefined,
    ]);
  });

  test('a steered prize takes the arrows, and seat 2 is offered keys that are free', () => {
    const { rules } = setupOf('players=3&prize=steered');
    expect(seatsOf(lineupOf(), 'players=3&prize=steered', ['ArrowUp', 'Numpad8'])).toEqual([3, 1]);
    expect(battleKeymap(lineupOf(), rules).get('Slash')).toEqual({ seat: 3, move: DROP_SHIELD });
    expect(describeKeys(offeredKeys(lineupOf(), rules, 1))).toBe('T F G H');
    expect(offeredKeys(lineupOf(), rules, 0)).toBeUndefined();
  });

  test("clashes count between people, but not with a bot's seat", () => {
    const clashesWith = (lineup) => [
      ...clashesIn(withSeatKeys(lineup, 1, letterKeys('WXYZ')), setupOf('').rules),
    ];
    expect([clashesWith(lineupOf()), clashesWith(lineupOf('slime'))]).toEqual([['KeyW'], []]);
  });

  test('the frozen version 1 line-up still opens', () => {
    const { lineup, showsSlime } = parseDocument(SETTINGS, fixture('settings-1-battle.json'));
    expect([lineup.bots, lineup.rounds, describeKeys(lineup.keys[2]), showsSlime]).toEqual([
      ['greedy', 'slime'],
      5,
      'I J K L',
      true,
    ]);
  });
});

describe('a match', () => {
  function start(query, lineup) {
    const match = new Match(setupOf(query), lineup, BUILT_IN_BOTS, 1);
    let now = 0;
    const waitFor = (isDone) => {
      const from = now;
      while (!isDone()) {
        now += 20;
        match.round.tick(now);
      }
      return now - from;
    };
    const until = (phase) => waitFor(() => match.round.phase === phase);
    return { match, waitFor, until, press: (code) => match.round.pressKey(code, match.keymap) };
  }

  test('counts down, and the last key pressed meanwhile is the first turn', () => {
    const { match, until, press } = start('', lineupOf());
    press('KeyW');
    press('KeyS');
    expect(match.round).toMatchObject({ phase: 'countdown', count: 3 });
    expect(until('playing')).toBeGreaterThan(1500);
    expect(match.round.position.snakes[0].heading).toBe(1);
  });

  test('goes to the first to win enough rounds, whatever keys are mashed at a result', () => {
    const { match, waitFor, until, press } = start('', lineupOf());
    const verdicts = [1, 2].map(() => {
      press('KeyW');
      until('over');
      for (const code of ['Enter', 'Space', 'KeyW']) press(code);
      waitFor(() => match.round.canDismiss);
      for (const code of ['KeyW', 'ArrowUp', 'KeyX']) press(code);
      const { verdict } = match;
      expect(match.round.phase).toBe('over');
      press('Enter');
      return verdict;
    });
    expect(verdicts).toEqual(['Green wins', 'Green wins the match!']);
    expect(match).toMatchObject({ wins: [0, 0], roundNumber: 1 });
  });

  test('the rest can be skipped once only bots are alive', () => {
    const { match, waitFor, until, press } = start('players=3', lineupOf('slime', 'slime'));
    press('Enter');
    until('playing');
    expect(match.round.canSkip).toBe(false);
    waitFor(() => match.round.canSkip);
    const { steps } = match.round.position;
    press('Enter');
    expect(until('over')).toBeLessThan(200);
    expect(match.round.position.steps - steps).toBeGreaterThan(20);
  });

  test('bots alone need no countdown, and keep their pace but not a skip from round to round', () => {
    const { match, until, press } = start('', lineupOf('slime', 'greedy'));
    press('Equal');
    press('Enter');
    expect(match.round.phase).toBe('playing');
    press('Enter');
    until('over');
    match.next();
    expect(match.round.pace.label).toBe('2×');
  });

  test('the pace is for when the people are out, and starts afresh each round', () => {
    const { match, waitFor, press } = start('players=3', lineupOf('slime', 'slime'));
    press('Enter');
    press('Equal');
    waitFor(() => match.round.isWatched);
    expect(match.round.speedFactor).toBe(1);
    press('Equal');
    expect(match.round.speedFactor).toBe(2);
    match.next();
    expect(match.round.pace.label).toBe('1×');
  });
});
