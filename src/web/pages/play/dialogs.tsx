// Fetched when the first of them is opened, so that no game waits for them.
import type { JSX } from 'preact';
import type { Link } from '../../../play/links/link.ts';
import { LooksDialog } from '../../ui/choices/looks-dialog.tsx';
import { ModesDialog } from '../../ui/choices/modes-dialog.tsx';
import { RulesDialog } from '../../ui/forms/rules-dialog.tsx';
import { KeysDialog } from './keys-dialog.tsx';

export type DialogName = 'rules' | 'keys' | 'modes' | 'looks';

interface PlayDialogProps {
  readonly name: DialogName;
  readonly choice: Link;
  readonly onChange: (choice: Link) => void;
  readonly onClose: () => void;
}

export function PlayDialog({ name, choice, onChange, onClose }: PlayDialogProps): JSX.Element {
  switch (name) {
    case 'keys':
      return <KeysDialog onClose={onClose} />;
    case 'looks':
      return <LooksDialog onClose={onClose} />;
    case 'modes':
      return (
        <ModesDialog
          setup={choice.setup}
          onChange={(setup) => onChange({ ...choice, setup })}
          onClose={onClose}
        />
      );
    case 'rules':
      return (
        <RulesDialog
          choice={choice}
          note="Each set of rules has its own game and its own best score."
          onChange={onChange}
          onClose={onClose}
        />
      );
  }
}
