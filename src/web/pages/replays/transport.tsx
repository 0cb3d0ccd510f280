import type { ComponentChildren, JSX } from 'preact';
import type { ReplayMatch } from '../../../play/match/replay-match.ts';
import { useLive } from '../../services/live.ts';
import { media } from '../../services/media.ts';
import { IconButton, PlayButton } from '../../ui/button.tsx';
import { PaceSlider } from '../../ui/game/pace/pace-slider.tsx';

// Where the pace has to share a row with the buttons: sooner under a review's bar, and otherwise only to leave a
// row for a message.
const isLowWithReview = media(
  '(orientation: portrait) and (max-width: 600px), (min-width: 720px) and (max-height: 480px)',
);
const isLowWithoutReview = media('(min-width: 780px) and (max-height: 320px)');

interface TransportProps {
  readonly match: ReplayMatch;
  readonly last: number;
  /** Shown above the slider. */
  readonly children: ComponentChildren;
}

/** The slider and buttons that wind a replay. */
export function Transport({ match, last, children }: TransportProps): JSX.Element {
  const step = useLive(match).position.steps;
  const stepBy = (steps: number) => (): void => match.seek(match.position.steps + steps);
  const isLow = (children ? isLowWithReview : isLowWithoutReview).value;
  return (
    <div class={['transport', children && 'reviewed', isLow && 'low'].filter(Boolean).join(' ')}>
      {children}
      <input
        type="range"
        aria-label="Step"
        max={last}
        value={match.target ?? step}
        onInput={({ currentTarget }) => match.seek(currentTarget.valueAsNumber)}
      />
      <span class="quiet counter">
        {step} / {last}
      </span>
      <span class="row unbroken">
        <IconButton icon="first" label="To the start" onClick={() => match.seek(0)} />
        <IconButton icon="left" label="One step back" onClick={stepBy(-1)} />
        <PlayButton isPlaying={match.isRunning} onClick={() => match.togglePause()} />
        <IconButton icon="right" label="One step on" onClick={stepBy(1)} />
        <IconButton icon="last" label="To the end" onClick={() => match.seek(last)} />
      </span>
      <PaceSlider pace={match.pace} />
    </div>
  );
}
