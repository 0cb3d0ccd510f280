import type { ComponentChildren, JSX } from 'preact';
import { PACES } from '../../play/pace.ts';
import type { Round } from '../../play/round.ts';
import { count } from '../../play/words.ts';
import { Button, IconButton } from './button.tsx';
import './pace-bar.css';

/** The slider's own keys, which the game would otherwise take for steering or for a start. */
const SLIDER_KEYS = /^(Arrow|Page|Home|End)/;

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
      <label title="Slower and faster: − and +">
        <span>Pace</span>
        <input
          type="range"
          aria-label="Pace"
          aria-valuetext={pace.label}
          max={PACES.length - 1}
          value={PACES.indexOf(pace.multiple)}
          onInput={({ currentTarget }) => {
            pace.multiple = PACES[currentTarget.valueAsNumber];
          }}
          onKeyDown={(event) => SLIDER_KEYS.test(event.code) && event.stopPropagation()}
        />
        <strong>{pace.label}</strong>
      </label>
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
