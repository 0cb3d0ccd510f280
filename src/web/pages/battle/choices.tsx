import type { JSX } from 'preact';
import { BATTLE_RULESET_NAMES, RULESETS, type RulesetName } from '../../../engine/rules/rulesets.ts';
import { Segments } from '../../ui/button.tsx';

interface RulesetChoiceProps {
  readonly ruleset: RulesetName;
  readonly onChoose: (ruleset: RulesetName) => void;
}

/** The rulesets for several snakes, each with its line. */
export function RulesetChoice({ ruleset, onChoose }: RulesetChoiceProps): JSX.Element {
  return (
    <fieldset class="rulesets" aria-label="Ruleset">
      {BATTLE_RULESET_NAMES.map((name) => (
        <button key={name} type="button" aria-pressed={name === ruleset} onClick={() => onChoose(name)}>
          <strong>{RULESETS[name].title}</strong> <span class="quiet">{RULESETS[name].summary}</span>
        </button>
      ))}
    </fieldset>
  );
}

interface CountChoiceProps {
  readonly label: string;
  readonly least: number;
  readonly most: number;
  readonly value: number;
  readonly onChoose: (count: number) => void;
}

const MOST_BUTTONS = 5;

/** A button for each number while they are few, and otherwise a list. */
export function CountChoice({ label, least, most, value, onChoose }: CountChoiceProps): JSX.Element {
  const options = Array.from({ length: most - least + 1 }, (_, index) => ({
    value: least + index,
    text: `${least + index}`,
  }));
  return (
    <div class="row counts">
      <span>{label}</span>
      {options.length <= MOST_BUTTONS ? (
        <Segments label={label} options={options} value={value} onChoose={onChoose} />
      ) : (
        <select
          aria-label={label}
          value={value}
          onChange={({ currentTarget }) => {
            const chosen = +currentTarget.value;
            // A number that is refused draws nothing again, so the list would go on showing it.
            currentTarget.value = `${value}`;
            onChoose(chosen);
          }}
        >
          {options.map(({ text }) => (
            <option key={text} value={text}>
              {text}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
