// What `join` prints when it has no screen.
import type { Replay } from '../../../engine/replay/replay.ts';
import { spokenCode } from '../../../online/invitation.ts';
import type { RoundResult } from '../../../online/messages.ts';
import type { RoomClient } from '../../../online/room-client.ts';
import { count, SEAT_NAMES } from '../../../play/words.ts';
import { print, printJson } from '../../output.ts';
import type { JoinedRoom } from './joined-room.ts';

export function reportArrival({ client, code }: JoinedRoom, json: boolean): void {
  const name = client.lobby?.members.find(({ id }) => id === client.member)?.name;
  if (json) printJson({ event: 'joined', room: code, name });
  else print(`In room ${spokenCode(code)} as ${name}. Press Ctrl-C to leave.`);
}

export function reportRound(
  { round }: RoomClient,
  replay: Replay,
  { id, wins, champion }: RoundResult,
  json: boolean,
): void {
  // Of a round that came and went during a reconnection, only the replay is known.
  const known = round?.start.id === id ? round : undefined;
  const { ruleset, result } = replay;
  const names = result.snakes.map(
    ({ bot }, seat) => known?.start.seats[seat].name ?? bot ?? SEAT_NAMES[seat],
  );
  if (json) {
    const snakes = result.snakes.map((snake, seat) => ({ name: names[seat], ...snake, wins: wins[seat] }));
    printJson({ event: 'round', ruleset, ...result, snakes, seat: known?.ownSeats[0] ?? null, champion });
    return;
  }
  const winner = result.winner === null ? 'Nobody' : names[result.winner];
  const tally = names.map((name, seat) => `${name} ${wins[seat]}`).join(', ');
  print(
    `${winner} wins${champion === null ? '' : ' the match'} after ${count(result.steps, 'step')}: ${tally}`,
  );
}
