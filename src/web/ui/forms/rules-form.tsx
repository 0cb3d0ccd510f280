import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { changedRules, type RuleTexts } from '../../../engine/rules/parse.ts';
import { RULE_GROUPS } from '../../../engine/rules/rule.ts';
import { formatRule, RULES, type RuleName, ruleKey, ruleNamesFor } from '../../../engine/rules/rules.ts';
import { type Refusals, type Setup, withWhatWorks } from '../../../play/setup.ts';
import { MapSetting } from './map-setting.tsx';
import { FieldInput, Setting } from './setting.tsx';

interface RulesFormProps {
  readonly setup: Setup;
  /** Rules that the page has controls of its own for. */
  readonly except?: readonly (RuleName | 'map')[];
  /** Throws an `InputError` for rules that work, but not here. */
  readonly check?: (setup: Setup) => unknown;
  readonly onChange: (setup: Setup) => void;
  /** Hears why each value that is showing has not been taken. */
  readonly onProblems: (problems: string[]) => void;
}

/** A control for every rule that applies, made from the rules' own declarations. */
export function RulesForm({ setup, except = [], check, onChange, onProblems }: RulesFormProps): JSX.Element {
  // What cannot work yet is tried again with each later change, which may make room for it.
  const [refused, setRefused] = useState<Refusals>({});
  const { rules } = setup;
  const names = ruleNamesFor(rules.mode).filter((name) => !except.includes(name));
  const changed = changedRules(setup.ruleset, rules);

  function apply(from: Setup, texts: RuleTexts): void {
    const result = withWhatWorks(from, texts, check);
    if (result.setup !== setup) onChange(result.setup);
    setRefused(result.refused);
    onProblems(Object.values(result.refused).map(({ problem }) => problem));
  }

  const pending = Object.fromEntries(Object.entries(refused).map(([key, { text }]) => [key, text]));
  const type = (name: RuleName, text: string): void => apply(setup, { ...pending, [ruleKey(name)]: text });

  return (
    <div>
      {RULE_GROUPS.map((group) => (
        <fieldset key={group}>
          <legend>{group}</legend>
          {group === 'Board' && !except.includes('map') && (
            <MapSetting setup={setup} onChange={(next) => apply(next, {})} />
          )}
          {names
            .filter((name) => RULES[name].group === group)
            .map((name) => (
              <Setting
                key={name}
                label={RULES[name].label}
                help={RULES[name].help}
                problem={refused[ruleKey(name)]?.problem}
                isChanged={changed.includes(name)}
              >
                {(id) => (
                  <FieldInput
                    id={id}
                    control={RULES[name].field.control}
                    text={pending[ruleKey(name)] ?? formatRule(name, rules[name])}
                    disabled={rules.map !== null && (name === 'size' || name === 'density')}
                    onText={(text) => type(name, text)}
                  />
                )}
              </Setting>
            ))}
        </fieldset>
      ))}
    </div>
  );
}
