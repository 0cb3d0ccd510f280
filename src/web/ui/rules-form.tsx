import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { InputError } from '../../engine/errors.ts';
import { formatRule, RULE_GROUPS, RULES, type RuleName, ruleKey, ruleNamesFor } from '../../engine/rules.ts';
import { changedRules, RuleError, type RuleTexts } from '../../engine/setup.ts';
import { type Setup, withMap, withRules } from '../../play/setup.ts';
import { describeMistake } from '../../play/words.ts';
import { MapSetting } from './map-setting.tsx';
import { FieldInput, Setting } from './setting.tsx';

interface RulesFormProps {
  readonly setup: Setup;
  /** Rules that the page has controls of its own for. */
  readonly except?: readonly RuleName[];
  readonly onChange: (setup: Setup) => void;
}

/** What was typed but cannot work yet. It is tried again with each later change, which may make room for it. */
interface Pending {
  readonly texts: RuleTexts;
  readonly at?: RuleName | 'map';
  readonly problem?: string;
}

/** A control for every rule that applies, made from the rules' own declarations. */
export function RulesForm({ setup, except = [], onChange }: RulesFormProps): JSX.Element {
  const [pending, setPending] = useState<Pending>({ texts: {} });
  const { rules } = setup;
  const names = ruleNamesFor(rules.mode).filter((name) => !except.includes(name));
  const changed = changedRules(setup.ruleset, rules);

  function attempt(at: RuleName | 'map', texts: RuleTexts, change: () => Setup): void {
    try {
      onChange(change());
      setPending({ texts: {} });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const culprit = error instanceof RuleError && ruleKey(error.rule) in texts ? error.rule : at;
      setPending({ texts, at: culprit, problem: describeMistake(error) });
    }
  }

  function type(name: RuleName, text: string): void {
    const texts = { ...pending.texts, [ruleKey(name)]: text };
    attempt(name, texts, () => withRules(setup, texts));
  }

  const problemAt = (name: Pending['at']): string | undefined =>
    pending.at === name ? pending.problem : undefined;

  return (
    <div class="rules-form">
      {RULE_GROUPS.map((group) => (
        <fieldset key={group}>
          <legend>{group}</legend>
          {group === 'Board' && (
            <MapSetting
              map={rules.map}
              problem={problemAt('map')}
              onChange={(map) => attempt('map', {}, () => withMap(setup, map))}
            />
          )}
          {names
            .filter((name) => RULES[name].group === group)
            .map((name) => (
              <Setting
                key={name}
                label={RULES[name].label}
                help={RULES[name].help}
                problem={problemAt(name)}
                isChanged={changed.includes(name)}
              >
                {(id) => (
                  <FieldInput
                    id={id}
                    control={RULES[name].field.control}
                    text={pending.texts[ruleKey(name)] ?? formatRule(name, rules[name])}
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
