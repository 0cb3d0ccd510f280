import { DIRECTION_NAMES } from '../../../engine/board/direction.ts';
import { battleKeymap, keysOf, SHIELD_KEY } from '../../../play/input/battle-keys.ts';
import { pressKey } from '../../../play/input/commands.ts';
import { type Lineup, MAX_PEOPLE, personSeats } from '../../../play/input/lineup.ts';
import { describeNext, describeResult } from '../../../play/match/announce.ts';
import { realClock } from '../../../play/match/clock.ts';
import type { Match } from '../../../play/match/match.ts';
import { slimeOf } from '../../../play/watch/bot-insights.ts';
import { SEAT_NAMES, tally } from '../../../play/words.ts';
import { drawGame, gameExtent, paceHints } from '../../terminal/game/game-screen.ts';
import { hint, type Span } from '../../terminal/screen.ts';
import type { Steering } from '../../terminal/steering.ts';
import type { Scene } from '../../terminal/terminal.ts';
import type { Battle } from './battle-rows.ts';

const SHOUT_COLUMNS = 24;

export function matchScene(
  match: Match,
  { setup, lineup, showsSlime }: Battle,
  steering: Steering,
  leave: () => void,
): Scene {
  const keymap = battleKeymap(lineup, setup.rules);
  return {
    needs: (hasColour) => gameExtent(setup.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: match.position,
        bots: match.round.botNames,
        extra: (seat) => tally(match.wins[seat], lineup.rounds),
        notice: noticeFor(match),
        hints: hintsFor(match, lineup, steering),
        slime: showsSlime ? slimeOf(match.round) : undefined,
      }),
    press: (code, typed) =>
      code === 'Escape' ? leave() : pressKey(match, steering.read(code, typed, keymap), keymap),
    tick(now) {
      match.tick(now, realClock);
      return `${match.phase} ${noticeFor(match)} ${match.canDismiss} ${match.position.steps}`;
    },
    pause: () => match.pause(),
  };
}

function noticeFor(match: Match): string | undefined {
  const { phase, count } = match;
  if (phase === 'ready') return `Round ${match.roundNumber}: press any key`;
  if (phase === 'countdown') return `Get ready: ${count}`;
  if (phase === 'paused') return 'Paused';
  return phase === 'over' ? describeResult(match) : undefined;
}

function hintsFor(match: Match, lineup: Lineup, steering: Steering): Span[] {
  const { phase, position } = match;
  const { rules } = position;
  const people = personSeats(lineup, rules);
  const hasPrize = rules.prize === 'steered';
  // With the prize's keys too, or seats' numbers, the line has no room for spaces between keys.
  const keysHint = (name: string, seat: number): Span[] =>
    hint(
      name,
      steering.describe(
        keysOf(lineup, rules, seat),
        hasPrize || (rules.players > MAX_PEOPLE && people.length > 2) ? '' : ' ',
      ),
    );
  const prize = hasPrize
    ? [...keysHint('Prize', rules.players), ...hint(steering.label(SHIELD_KEY), 'shield')]
    : [];
  if (phase === 'over') {
    return match.canDismiss
      ? [...hint('Enter', describeNext(match).toLowerCase()), ...hint('Esc', 'set-up')]
      : [];
  }
  // A stacked start with a long number has no room for its arrow.
  const heading =
    people.length === 1 && people[0] >= 9
      ? hint('heading', DIRECTION_NAMES[position.snakes[people[0]].heading])
      : [];
  if (people.length > 0 && (phase === 'ready' || phase === 'countdown')) {
    return [
      ...people.flatMap((seat) =>
        keysHint(rules.players > MAX_PEOPLE ? `${seat + 1} ${SEAT_NAMES[seat]}` : SEAT_NAMES[seat], seat),
      ),
      ...prize,
      ...heading,
    ];
  }
  return [
    ...prize,
    ...paceHints(match),
    ...(match.canSkip && !hasPrize ? hint('Enter', 'skip to the end') : []),
    ...hint('p', phase === 'paused' ? 'resume' : 'pause'),
    ...hint('Esc', 'set-up'),
    ...shoutsIn(match),
  ];
}

/** What bots over HTTP said with their last move. */
function shoutsIn({ round, position }: Match): Span[] {
  return (round.agents?.record.remarks ?? []).flatMap((remarks, seat) => {
    const shout = remarks?.shouts[position.steps];
    return shout ? hint(`${SEAT_NAMES[seat]}:`, shout.slice(0, SHOUT_COLUMNS)) : [];
  });
}
