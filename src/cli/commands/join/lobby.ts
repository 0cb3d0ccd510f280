import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { spokenCode } from '../../../online/invitation.ts';
import { describeCrowding, describeWait, RECONNECTING, rosterOf } from '../../../online/words.ts';
import { describeBlend } from '../../../play/choices/modes.ts';
import { COLOURS } from '../../terminal/colours.ts';
import { BODIES } from '../../terminal/game/tiles.ts';
import type { Extent, Screen, Span } from '../../terminal/screen.ts';
import type { JoinedRoom } from './joined-room.ts';

export const LOBBY_EXTENT: Extent = { columns: 56, rows: 16 };

export function drawLobby(
  screen: Screen,
  { client, code, notice }: JoinedRoom,
  hints: readonly Span[],
): void {
  const { lobby, setup, status } = client;
  if (!lobby || !setup) return;
  const left = (screen.columns - LOBBY_EXTENT.columns) >> 1;
  const top = (screen.rows - LOBBY_EXTENT.rows) >> 1;
  const about = [RULESETS[setup.ruleset].title, describeBlend(setup.rules), `first to ${lobby.rounds}`];
  screen.write(
    left,
    top,
    [`Room ${spokenCode(code)}`, { bold: true }],
    [`  ${about.filter(Boolean).join(' · ')}`, { dim: true }],
  );

  const roster = rosterOf(client);
  const players = roster.filter(({ player }) => player);
  players.forEach(({ name, snake, notes, ping }, row) => {
    const ink = snake === undefined ? undefined : COLOURS.seats[snake].body;
    screen.write(
      left,
      top + 2 + row,
      snake === undefined ? '  ' : [BODIES[snake], { ink, inverse: true }],
      [` ${name}${' '.repeat(17 - [...name].length)}`, { ink, bold: true }],
      [(ping === undefined ? '' : `${ping} ms`).padStart(7), { dim: true }],
      `  ${notes.join(', ')}`,
    );
  });
  const watching = roster.filter(({ player }) => !player).map(({ name }) => name);
  if (watching.length > 0) screen.write(left, top + 11, [`Watching: ${watching.join(', ')}`, { dim: true }]);
  const news = status === 'reconnecting' ? RECONNECTING : notice;
  screen.write(left, top + 13, news || describeCrowding(client) || describeWait(client));
  screen.write(left, top + 15, ...hints);
}
