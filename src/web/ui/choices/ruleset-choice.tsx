import type { JSX } from 'preact';
import { BATTLE_RULESET_NAMES, RULESETS, type RulesetName } from '../../../engine/rules/rulesets.ts';
import './ruleset-choice.css';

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
