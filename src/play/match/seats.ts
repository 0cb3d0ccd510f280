import { type Game, seatCount } from '../../engine/core/game.ts';
import { DROP_SHIELD, type Move, type Player, STRAIGHT, type Turn } from '../../engine/core/player.ts';
import { seatBot } from '../../engine/core/runner.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { type Track, trackPlayer } from '../../engine/replay/track.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import { TurnQueue } from '../../engine/turn-queue.ts';
import type { NamedBot } from '../bots.ts';

/** Who steers a snake, or a steered prize. `name` is a bot's, and null for a person. */
export type Seat =
  | { readonly kind: 'keys'; readonly name: null }
  | { readonly kind: 'remote'; readonly name: null; readonly player: Player }
  | ({ readonly kind: 'bot' } & NamedBot)
  | { readonly kind: 'replay'; readonly name: string | null; readonly track: Track };

export const KEYS_SEAT: Seat = { kind: 'keys', name: null };

export function isPerson(seat: Seat | undefined): boolean {
  return seat?.kind === 'keys' || seat?.kind === 'remote';
}

/** Bots take the first snakes, and people the rest and a steered prize. */
export function seatsFor(rules: Rules, bots: readonly NamedBot[] = []): Seat[] {
  return Array.from({ length: seatCount(rules) }, (_, seat) =>
    seat < rules.players && bots[seat] ? { kind: 'bot', ...bots[seat] } : KEYS_SEAT,
  );
}

export function seatsOfReplay({ tracks, result }: Replay): Seat[] {
  return tracks.map((track, seat) => ({ kind: 'replay', name: result.snakes[seat]?.bot ?? null, track }));
}

export function playerFor(seat: Seat, index: number, game: Game): Player {
  switch (seat.kind) {
    case 'keys':
      return index < game.position.snakes.length ? new TurnQueue() : new PrizeQueue();
    case 'remote':
      return seat.player;
    case 'bot':
      return seatBot(seat.bot, game, index);
    case 'replay':
      return trackPlayer(seat.track);
  }
}

/** A person's presses for the steered prize. The latest direction wins, and a shield is never dropped twice. */
export class PrizeQueue implements Player {
  #moves: Move[] = [];

  press(move: Move): void {
    this.#moves = [
      ...this.#moves.filter((other) => (other === DROP_SHIELD) !== (move === DROP_SHIELD)),
      move,
    ];
  }

  turn(): Turn {
    return this.#moves.shift() ?? STRAIGHT;
  }

  copy(): PrizeQueue {
    const copy = new PrizeQueue();
    copy.#moves = [...this.#moves];
    return copy;
  }
}
