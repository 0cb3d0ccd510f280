import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { changedRules } from '../../../../engine/rules/parse.ts';
import { formatRule, RULES } from '../../../../engine/rules/rules.ts';
import { RULESETS } from '../../../../engine/rules/rulesets.ts';
import { roomSetup } from '../../../../online/limits.ts';
import type { LobbyView } from '../../../../online/messages.ts';
import { defaultSetup, type Setup } from '../../../../play/setup.ts';
import { count } from '../../../../play/words.ts';
import { Button } from '../../../ui/button.tsx';
import { BoardChoice, BoardPreview } from '../../../ui/choices/board-choice.tsx';
import { RulesetChoice } from '../../../ui/choices/ruleset-choice.tsx';
import { describeChanges } from '../../../ui/forms/changes.ts';
import { RoundsSetting } from '../../../ui/forms/rounds-setting.tsx';
import { RulesDialog } from '../../../ui/forms/rules-dialog.tsx';
import { FieldInput, Setting } from '../../../ui/forms/setting.tsx';
import type { Visit } from '../visit.ts';

interface ChoicesProps {
  readonly visit: Visit;
  readonly lobby: LobbyView;
  readonly setup: Setup;
}

const SWITCHES = [
  {
    name: 'isParty',
    label: 'Party mode',
    help: 'This screen shows the board, and phones are only controllers',
  },
  { name: 'isLocked', label: 'Lock the room', help: 'Nobody new can join' },
] as const;

export function HostChoices({ visit, lobby, setup }: ChoicesProps): JSX.Element {
  const { client } = visit;
  const [isRulesOpen, setRulesOpen] = useState(false);
  const choice = { setup, seed: null };
  return (
    <div class="room-choices">
      <RulesetChoice
        ruleset={setup.ruleset}
        onChoose={(ruleset) => ruleset !== setup.ruleset && visit.choose(defaultSetup(ruleset))}
      />
      <section class="panel" aria-label="The game">
        {SWITCHES.map(({ name, ...text }) => (
          <Setting key={name} {...text}>
            {(id) => (
              <FieldInput
                id={id}
                control={{ kind: 'switch' }}
                text={lobby[name] ? 'on' : 'off'}
                onText={(value) => client.send({ type: 'choose', [name]: value === 'on' })}
              />
            )}
          </Setting>
        ))}
        <RoundsSetting rounds={lobby.rounds} onChange={(rounds) => client.send({ type: 'choose', rounds })} />
        <BoardChoice setup={setup} onChange={(next) => visit.choose(next)} />
        <Button icon="rules" onClick={() => setRulesOpen(true)}>
          {describeChanges(choice)}
        </Button>
      </section>
      {isRulesOpen && (
        <RulesDialog
          choice={choice}
          note="Everyone sees each change."
          except={['players', 'map']}
          check={roomSetup}
          hidesSeed
          onChange={(next) => visit.choose(next.setup)}
          onClose={() => setRulesOpen(false)}
        />
      )}
    </div>
  );
}

/** What the host has chosen, for everyone else. */
export function ChosenGame({ lobby, setup: { ruleset, rules } }: Omit<ChoicesProps, 'visit'>): JSX.Element {
  const { title, summary } = RULESETS[ruleset];
  const changes = changedRules(ruleset, rules).map(
    (name) => `${RULES[name].label}: ${formatRule(name, rules[name])}`,
  );
  return (
    <div class="room-choices">
      <section class="panel" aria-label="The game">
        <h2>
          {title} <span class="quiet">{summary}</span>
        </h2>
        <p>
          {[
            `First to win ${count(lobby.rounds, 'round')}`,
            ...(lobby.isParty ? ['Party mode'] : []),
            ...changes,
          ].join(' · ')}
        </p>
        {rules.map && <BoardPreview rules={rules} seed={null} />}
      </section>
    </div>
  );
}
