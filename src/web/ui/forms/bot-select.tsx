import type { ComponentChildren, JSX } from 'preact';
import { describeBot } from '../../../play/bots.ts';
import { roster } from '../../services/roster.ts';

interface BotSelectProps {
  readonly label: string;
  readonly value: string;
  /** How each is shown; unless given, with its level. */
  readonly textOf?: typeof describeBot;
  readonly onChoose: (name: string) => void;
  /** Options to come before the bots. */
  readonly children?: ComponentChildren;
}

/** A choice among the built-in bots and every model in this browser. */
export function BotSelect({
  label,
  value,
  textOf = describeBot,
  onChoose,
  children,
}: BotSelectProps): JSX.Element {
  function choose(list: HTMLSelectElement): void {
    onChoose(list.value);
    // After a click the next key should go to the game, not move through the list.
    if (list.matches(':hover')) list.blur();
  }
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => choose(currentTarget)}>
      {children}
      {roster.value.map((bot) => (
        <option key={bot.name} value={bot.name}>
          {textOf(bot)}
        </option>
      ))}
    </select>
  );
}
