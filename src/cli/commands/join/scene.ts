import { DROP_SHIELD } from '../../../engine/core/player.ts';
import { OWN_SLOT } from '../../../online/messages.ts';
import type { PredictedRound } from '../../../online/sync/predicted-round.ts';
import {
  describeRoundResult,
  describeStart,
  describeWait,
  hasStandIn,
  namesOf,
  RECONNECTING,
  winsOf,
} from '../../../online/words.ts';
import { DEFAULT_BOT } from '../../../play/bots.ts';
import { SHIELD_KEY } from '../../../play/input/battle-keys.ts';
import { ARROWS, CONFIRM_KEYS, keymapFor, mergeKeys, SOLO_KEYS } from '../../../play/input/keys.ts';
import type { KeyboardSettings } from '../../../play/storage/documents/keyboard.ts';
import { SEAT_NAMES, tally } from '../../../play/words.ts';
import { drawGame, gameExtent } from '../../terminal/game/game-screen.ts';
import { hint, type Screen, type Span } from '../../terminal/screen.ts';
import { Steering, typedKeys } from '../../terminal/steering.ts';
import type { Scene } from '../../terminal/terminal.ts';
import type { JoinedRoom } from './joined-room.ts';
import { drawLobby, LOBBY_EXTENT } from './lobby.ts';

interface SceneOptions extends KeyboardSettings {
  /** Moves the room on to a time, and lets a bot have its turn. */
  readonly play: (now: number) => void;
  readonly isBot: boolean;
  readonly leave: () => void;
}

/** A room in the terminal: its lobby, then each round and its result. */
export function roomScene(room: JoinedRoom, { play, isBot, layout, keys, leave }: SceneOptions): Scene {
  const { client } = room;
  const steering = new Steering(layout);
  const keymap = keymapFor(keys ? mergeKeys(ARROWS, typedKeys(keys)) : SOLO_KEYS, OWN_SLOT);
  /** The round whose result has been left for the lobby. */
  let dismissed: PredictedRound | undefined;
  const shownRound = (): PredictedRound | undefined =>
    client.round === dismissed ? undefined : client.round;

  function waitingHints(): Span[] {
    const ready = client.isReady ? 'not ready' : 'ready';
    return hint('Enter', client.isHost ? describeStart(client).toLowerCase() : ready);
  }

  function drawRound(screen: Screen, round: PredictedRound): void {
    const { start, position, phase, ownSeats } = round;
    const [seat] = ownSeats;
    const wins = winsOf(round);
    const own = seat === position.snakes.length ? 'You steer the prize' : `You are ${SEAT_NAMES[seat]}`;
    const notices = { countdown: `Get ready: ${round.count}`, playing: '', over: describeRoundResult(round) };
    const hints =
      phase === 'over'
        ? [...waitingHints(), ...hint('Esc', 'lobby'), describeWait(client)]
        : [...hint(seat === undefined ? 'Watching' : own, `${client.roundTrip} ms`), ...hint('Esc', 'leave')];
    drawGame(screen, {
      position,
      // Fog clears round one's own head.
      bots: namesOf(round).map((name, other) => (ownSeats.includes(other) ? null : name)),
      names: namesOf(round),
      extra: (other) =>
        `${tally(wins[other], start.rounds)}${client.lobby && hasStandIn(client.lobby, start.seats[other]) ? ' away' : ''}`,
      notice: (client.status === 'reconnecting' ? RECONNECTING : room.notice) || notices[phase],
      hints,
    });
  }

  function pressInRound(round: PredictedRound, code: string, typed: string): void {
    const move = code === SHIELD_KEY ? DROP_SHIELD : keymap.get(steering.read(code, typed, keymap))?.move;
    if (move !== undefined && !isBot && round.ownSeats.length > 0) client.press(round.ownSeats[0], move);
  }

  return {
    needs(hasColour) {
      const round = shownRound();
      return round ? gameExtent(round.position.rules, hasColour) : LOBBY_EXTENT;
    },
    draw(screen) {
      const round = shownRound();
      const addBot = client.isHost ? hint('b', 'add a bot') : [];
      if (round) drawRound(screen, round);
      else drawLobby(screen, room, [...waitingHints(), ...addBot, ...hint('Esc', 'leave')]);
    },
    press(code, typed) {
      const round = shownRound();
      if (code === 'Escape' && round?.phase === 'over') dismissed = round;
      else if (code === 'Escape') leave();
      else if (round && round.phase !== 'over') pressInRound(round, code, typed);
      else if (CONFIRM_KEYS.includes(code))
        client.send(client.isHost ? { type: 'start' } : { type: 'ready', isReady: !client.isReady });
      else if (code === 'KeyB' && !round && client.isHost)
        client.send({ type: 'addBot', bot: DEFAULT_BOT.name });
    },
    tick(now) {
      play(now);
      if (client.status === 'closed') leave();
      const { round } = client;
      return `${room.changes} ${room.notice} ${round?.phase} ${round?.count} ${round?.position.steps} ${round?.confirmed.steps}`;
    },
  };
}
