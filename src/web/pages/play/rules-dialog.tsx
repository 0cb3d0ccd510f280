import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import type { Link } from '../../../play/links/link.ts';
import { defaultSetup } from '../../../play/setup.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { RulesForm } from '../../ui/forms/rules-form.tsx';
import { SeedSetting } from '../../ui/forms/seed-setting.tsx';

interface RulesDialogProps {
  readonly choice: Link;
  readonly onChange: (choice: Link) => void;
  readonly onClose: () => void;
}

export function RulesDialog({ choice: { setup, seed }, onChange, onClose }: RulesDialogProps): JSX.Element {
  const [resets, setResets] = useState(0);
  const { title, summary } = RULESETS[setup.ruleset];

  function reset(): void {
    onChange({ setup: defaultSetup(setup.ruleset), seed: null });
    setResets(resets + 1);
  }

  return (
    <Dialog drawer title={`${title} rules`} onClose={onClose}>
      <div class="row">
        <p class="quiet grow">
          {summary}. A change starts a new game, and each set of rules has its own best score.
        </p>
        <Button onClick={reset}>Reset</Button>
      </div>
      <div key={resets}>
        <SeedSetting seed={seed} onChange={(next) => onChange({ setup, seed: next })} />
        <RulesForm setup={setup} onChange={(next) => onChange({ setup: next, seed })} />
      </div>
    </Dialog>
  );
}
