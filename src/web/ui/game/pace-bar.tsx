import type { ComponentChildren, JSX } from 'preact';
import type { Match } from '../../../play/match/match.ts';
import { count } from '../../../play/words.ts';
import { useLive } from '../../services/live.ts';
import { Button, IconButton } from '../button.tsx';
import { PaceSlider } from './pace-slider.tsx';
import './pace-bar.css';

interface PaceBarProps {
  readonly match: Match;
  /** A bar that comes up in mid-round lies over the board, which then keeps its size. */
  readonly floats?: boolean;
  /** More buttons. */
  readonly children?: ComponentChildren;
}

/** How fast bots are watched, and how far they have got. */
export function PaceBar({ match, floats, children }: PaceBarProps): JSX.Element {
  const { pace, phase, position } = useLive(match);
  const skip = { icon: 'last', disabled: !match.canSkip, onClick: () => match.confirm() } as const;
  return (
    <fieldset class={floats ? 'pace-bar floating' : 'pace-bar'} aria-label="Watching">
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
        {floats ? (
          <Button compact {...skip}>
            Skip to the end <kbd>Enter</kbd>
          </Button>
        ) : (
          position.rules.mode === 'battle' && (
            <IconButton label="Skip to the end" shortcut="Enter" {...skip} />
          )
        )}
      </span>
    </fieldset>
  );
}
