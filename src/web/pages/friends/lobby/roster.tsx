import type { JSX } from 'preact';
import { LIMITS } from '../../../../online/limits.ts';
import { type LobbyView, OWN_SLOT } from '../../../../online/messages.ts';
import { describeCrowding, type RosterLine, rosterOf } from '../../../../online/words.ts';
import { describeBot } from '../../../../play/bots.ts';
import { useLive } from '../../../services/live.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Swatch } from '../../../ui/game/scoreboard/standings.tsx';
import { Wins } from '../../../ui/game/scoreboard/tally.tsx';
import { isBigScreen } from '../controls.ts';
import { NameField } from '../name-field.tsx';
import { preferences } from '../preferences.ts';
import type { Visit } from '../visit.ts';

/** Who is in the room, and what each person can change about that. */
export function Roster({ visit, lobby }: { visit: Visit; lobby: LobbyView }): JSX.Element {
  const { client } = useLive(visit);
  const { isHost, bots } = client;
  const lines = rosterOf(client);
  const own = lines.find(({ member }) => member?.id === client.member);
  const isShared = isBigScreen(client);
  const crowding = describeCrowding(client);

  function row(line: RosterLine): JSX.Element {
    const { name, player, member, snake, ping, notes } = line;
    const id = member?.id ?? player?.id ?? 0;
    return (
      <li key={id} class="row unbroken">
        {snake === undefined ? <span class="swatch" /> : <Swatch seat={snake} />}
        <span class="grow">
          <strong>{name}</strong>{' '}
          <span class={notes.includes('ready') ? 'quiet good' : 'quiet'}>
            {(player ? notes : [...notes, 'watching']).join(', ')}
          </span>
        </span>
        {player && lobby.roundNumber > 1 && <Wins wins={player.wins} rounds={lobby.rounds} />}
        {ping !== undefined && <span class="quiet ping">{ping} ms</span>}
        {isHost && line !== own && (
          <IconButton
            icon="close"
            label={`Remove ${name}`}
            onClick={() => client.send({ type: 'remove', id })}
          />
        )}
      </li>
    );
  }

  return (
    <section class="panel roster" aria-label="Players">
      {!isShared && <NameField name={preferences.value.name} given={own?.name} />}
      <ul>{lines.filter((line) => !isShared || line !== own).map(row)}</ul>
      {crowding && <p class="notice">{crowding}</p>}
      {isShared && (
        <p class="quiet">
          To play at this screen too, press WASD, the arrows, IJKL, TFGH or a gamepad's button.
        </p>
      )}
      <div class="row">
        {isHost && (
          <select
            class="grow"
            aria-label="Add a bot"
            disabled={lobby.players.length >= LIMITS.players}
            onChange={({ currentTarget }) => {
              client.send({ type: 'addBot', bot: currentTarget.value });
              currentTarget.value = '';
            }}
          >
            <option value="">Add a bot…</option>
            {bots.map((bot) => (
              <option key={bot.name} value={bot.name}>
                {describeBot(bot)}
              </option>
            ))}
          </select>
        )}
        {!isShared && (
          <Button onClick={() => client.send({ type: own?.player ? 'stand' : 'sit', slot: OWN_SLOT })}>
            {own?.player ? 'Only watch' : 'Take a seat'}
          </Button>
        )}
      </div>
    </section>
  );
}
