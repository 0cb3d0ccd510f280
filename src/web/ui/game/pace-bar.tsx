import type { ComponentChildren, JSX } from 'preact';
import type { Round } from '../../../play/match/round.ts';
import { count } from '../../../play/words.ts';
import { Button, IconButton } from '../button.tsx';
import { PaceSlider } from './pace-slider.tsx';
import './pace-bar.css';

interface PaceBarProps {
  readonly round: Round;
  /** A bar that comes up in mid-round lies over the board, which then keeps its size. */
  readonly floats?: boolean;
  /** More buttons. */
  readonly children?: ComponentChildren;
}

/** How fast bots are watched, and how far they have got. */
export function PaceBar({ round, floats, children }: PaceBarProps): JSX.Element {
  const { pace, phase, position } = round;
  const skip = { icon: 'last', disabled: !round.canSkip, onClick: () => round.confirm() } as const;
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
          onClick={() => round.stepOnce()}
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
