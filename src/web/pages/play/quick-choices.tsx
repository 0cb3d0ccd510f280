import type { JSX } from 'preact';
import { SPEED_NAMES, speedNameOf, withSpeed } from '../../../play/choices/speeds.ts';
import type { Match } from '../../../play/match/match.ts';
import type { Setup } from '../../../play/setup.ts';
import { useLive } from '../../services/live.ts';
import { Button, IconButton, Segments } from '../../ui/button.tsx';
import './quick-choices.css';

const SPEED_OPTIONS = SPEED_NAMES.map((value) => ({ value, text: value }));

interface QuickChoicesProps {
  readonly match: Match;
  readonly onChange: (setup: Setup) => void;
  readonly onOpen: (dialog: 'modes' | 'looks') => void;
}

/** What most people want to change, on the edge of the board while it waits for the first key. */
export function QuickChoices({ match, onChange, onOpen }: QuickChoicesProps): JSX.Element | null {
  const { phase, position, hasPeople, options } = useLive(match);
  const { setup } = options;
  if (phase !== 'ready' || position.steps > 0 || !hasPeople) return null;
  return (
    <div class="quick">
      <Segments
        label="How fast"
        options={SPEED_OPTIONS}
        value={speedNameOf(setup)}
        onChoose={(name) => name && onChange(withSpeed(setup, name))}
      />
      <Button onClick={() => onOpen('modes')}>Modes</Button>
      <IconButton icon="looks" label="Looks" onClick={() => onOpen('looks')} />
    </div>
  );
}
