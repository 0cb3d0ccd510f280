import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Rules } from '../../../engine/rules.ts';
import { type Keys, keyLabel } from '../../../play/input/keys.ts';
import {
  botsIn,
  clashesIn,
  describeClashes,
  describeKeys,
  KEY_ORDER,
  keysOf,
  type Lineup,
  MAX_PEOPLE,
  personSeats,
  withSeatKeys,
  withSteerer,
} from '../../../play/input/lineup.ts';
import { playerNames } from '../../../play/names.ts';
import { isTouchScreen, palette } from '../../services/media.ts';
import { roster } from '../../services/roster.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Face } from '../../ui/face.tsx';
import { GamepadBindings, KeyButton } from '../../ui/forms/gamepad-bindings.tsx';
import { ownSeatAmong, useOwnColour } from '../../ui/game/own-colour.ts';
import { PlayerDialog } from '../../ui/setup/galleries.tsx';

interface SeatsProps {
  readonly lineup: Lineup;
  readonly rules: Rules;
  readonly onChange: (lineup: Lineup) => void;
}

/** By seat: a bot's name, or null for a person. */
function steerersOf(lineup: Lineup, rules: Rules): (string | null)[] {
  const bots = botsIn(lineup, rules, roster.value);
  return Array.from({ length: rules.players }, (_, seat) => bots[seat]?.name ?? null);
}

interface FightersProps extends SeatsProps {
  /** Each connected gamepad's seat. */
  readonly padSeats: readonly (number | undefined)[];
}

/** Who is fighting, people first. A press on a snake changes who steers it. */
export function Fighters({ lineup, rules, padSeats, onChange }: FightersProps): JSX.Element {
  const [chosen, setChosen] = useState<number>();
  const [changesAll, setChangesAll] = useState(false);
  const steerers = steerersOf(lineup, rules);
  const names = playerNames(steerers);
  const people = personSeats(lineup, rules);
  const bots = [...steerers.keys()].filter((seat) => !people.includes(seat));
  const isAmongBots = chosen !== undefined && bots.includes(chosen) && bots.length > 1;
  useOwnColour(ownSeatAmong(people));

  function controlsOf(seat: number): string {
    const pads = [...padSeats.keys()].filter((pad) => padSeats[pad] === seat);
    if (pads.length > 0) return pads.map((pad) => `Gamepad ${pad + 1}`).join(', ');
    if (isTouchScreen.value && (seat === people[0] || seat === rules.players)) return 'Touch';
    return bots.includes(seat) ? '' : describeKeys(keysOf(lineup, rules, seat));
  }

  function choose(seat: number, bot: string | null): void {
    if (bot !== null && isAmongBots && changesAll) onChange({ ...lineup, bots: lineup.bots.map(() => bot) });
    else onChange(withSteerer(lineup, rules, seat, bot));
  }

  return (
    <>
      <ul class={rules.players > MAX_PEOPLE ? 'fighters crowd' : 'fighters'} aria-label="Who is fighting">
        {[...people, ...bots].map((seat) => (
          <li key={seat}>
            <button type="button" class="tile" onClick={() => setChosen(seat)}>
              <Face seat={seat} bot={steerers[seat]} />
              <strong>{names[seat]}</strong>{' '}
              <span class="quiet" translate={false}>
                {controlsOf(seat)}
              </span>
            </button>
          </li>
        ))}
        {rules.prize === 'steered' && (
          <li>
            <div class="tile">
              <PrizeFace />
              <strong>The prize</strong>{' '}
              <span class="quiet" translate={false}>
                {controlsOf(rules.players)}
              </span>
            </div>
          </li>
        )}
      </ul>
      {rules.prize === 'steered' && (
        <p class="quiet">
          A friend plays the prize: it runs from the snakes, and drops shields in their way
          {isTouchScreen.value ? '.' : ' with the / key.'}
        </p>
      )}
      <Clashes lineup={lineup} rules={rules} />
      {chosen !== undefined && (
        <PlayerDialog
          title="Who steers this snake?"
          seat={chosen}
          value={steerers[chosen]}
          person={
            people.includes(chosen) || people.length < MAX_PEOPLE
              ? { name: 'A person', line: 'Here, with keys or a gamepad' }
              : undefined
          }
          onChoose={(bot) => choose(chosen, bot)}
          onClose={() => setChosen(undefined)}
        >
          {isAmongBots && (
            <label class="row">
              <input type="checkbox" checked={changesAll} onChange={() => setChangesAll(!changesAll)} />
              Change all the bots
            </label>
          )}
        </PlayerDialog>
      )}
    </>
  );
}

function PrizeFace(): JSX.Element {
  return (
    <svg class="face" viewBox="0 0 100 100" aria-hidden="true">
      <path
        d="M50 16l34 34l-34 34l-34-34z"
        fill={palette.value.prize}
        stroke={palette.value.prize}
        stroke-width="12"
        stroke-linejoin="round"
      />
      <path d="M39 48h0M61 48h0" stroke="#fff" stroke-width="18" stroke-linecap="round" />
      <path d="M37 48h0M59 48h0" stroke="#10151d" stroke-width="9" stroke-linecap="round" />
    </svg>
  );
}

function Clashes({ lineup, rules }: Omit<SeatsProps, 'onChange'>): JSX.Element | null {
  const clashes = clashesIn(lineup, rules);
  return clashes.size > 0 ? (
    <p class="mistake" role="alert">
      {describeClashes(clashes)}
    </p>
  ) : null;
}

export function KeysDialog({
  lineup,
  rules,
  onChange,
  onClose,
}: SeatsProps & { onClose: () => void }): JSX.Element {
  const names = playerNames(steerersOf(lineup, rules));
  const clashes = clashesIn(lineup, rules);
  const people = personSeats(lineup, rules);

  function row(seat: number): JSX.Element {
    const keys = keysOf(lineup, rules, seat);
    const rebind = (change: Partial<Keys>): void =>
      onChange(withSeatKeys(lineup, rules, seat, { ...keys, ...change }));
    return (
      <div key={seat} class="row seat-keys">
        <Face seat={seat} />
        <strong>{names[seat]}</strong>
        {KEY_ORDER.map((direction) => (
          <KeyButton
            key={direction}
            label={`${names[seat]}: change the key for ${direction}`}
            hasClash={keys[direction].some((code) => clashes.has(code))}
            onKey={(code) => rebind({ [direction]: [code] })}
          >
            <span translate={false}>
              {keys[direction].map((code) => keyLabel(code).replace('Num', '')).join(' ') || '?'}
            </span>
          </KeyButton>
        ))}
      </div>
    );
  }

  return (
    <Dialog title="Keys" onClose={onClose}>
      {people.map(row)}
      <Clashes lineup={lineup} rules={rules} />
      <p class="quiet">
        {people.length > 0 && 'Up, left, down and right: press one to change it. '}
        {rules.prize === 'steered'
          ? `The prize has ${describeKeys(keysOf(lineup, rules, rules.players))}, and / for a shield. `
          : people.length === 1 && 'Alone, you can use WASD or the arrows. '}
        On the Battle page, up and down on a gamepad pick its snake.
      </p>
      <GamepadBindings />
    </Dialog>
  );
}

/** The seat that each gamepad has been moved to. */
export type PadChoices = Readonly<Record<number, number>>;

/** Until one is moved, gamepads take the seats that people steer in order. */
export function seatOfPad(choices: PadChoices, seats: readonly number[], pad: number): number | undefined {
  return seats.includes(choices[pad]) ? choices[pad] : seats[pad];
}

/** Moves a gamepad one seat up or down the list. */
export function withPadMoved(
  choices: PadChoices,
  seats: readonly number[],
  pad: number,
  by: number,
): PadChoices {
  const index = seats.indexOf(seatOfPad(choices, seats, pad) ?? -1);
  return { ...choices, [pad]: seats[(index + by + seats.length) % seats.length] };
}
