import type { ComponentChildren, JSX } from 'preact';
import type { Match } from '../../../../play/match/match.ts';
import { count } from '../../../../play/words.ts';
import { useLive } from '../../../services/live.ts';
import { IconButton } from '../../button.tsx';
import { PaceSlider } from './pace-slider.tsx';
import './pace-bar.css';

interface PaceBarProps {
  readonly match: Match;
  /** More buttons. */
  readonly children?: ComponentChildren;
}

/** How fast bots are watched, and how far they have got. */
export function PaceBar({ match, children }: PaceBarProps): JSX.Element {
  const { pace, phase, position } = useLive(match);
  return (
    <fieldset class="pace-bar" aria-label="Watching">
      <p class="steps">
        {phase === 'paused' && <strong>Paused</strong>} {count(position.steps, 'step')}
      </p>
      <PaceSlider pace={pace} />
      <span class="pace-buttons">
        {children}
        <IconButton
          icon="step"
          label="One step"
          shortcut="."
          disabled={phase === 'over'}
          onClick={() => match.stepOnce()}
        />
        {position.rules.mode === 'battle' && (
          <IconButton
            icon="last"
            label="Skip to the end"
            shortcut="Enter"
            disabled={!match.canSkip}
            onClick={() => match.confirm()}
          />
        )}
      </span>
    </fieldset>
  );
}
