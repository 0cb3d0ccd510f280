import type { JSX } from 'preact';
import { describeStart, snakeCount } from '../../../online/words.ts';
import { useLive } from '../../services/live.ts';
import { Button } from '../../ui/button.tsx';
import type { Visit } from './visit.ts';

/** The host starts, and the others say that they are ready. */
export function startOrReady({ client }: Visit): void {
  client.send(client.isHost ? { type: 'start' } : { type: 'ready', isReady: !client.isReady });
}

export function StartButton({ visit }: { visit: Visit }): JSX.Element | null {
  const { client } = useLive(visit);
  const { isHost, isReady, lobby, member, status } = client;
  if (!isHost && !lobby?.players.some((player) => player.member === member)) return null;
  const guestText = isReady ? 'Not ready' : 'Ready';
  return (
    <Button
      primary={isHost || !isReady}
      disabled={status !== 'joined' || (isHost && snakeCount(client) < 2)}
      onClick={() => startOrReady(visit)}
    >
      {isHost ? describeStart(client) : guestText} <kbd>Enter</kbd>
    </Button>
  );
}
