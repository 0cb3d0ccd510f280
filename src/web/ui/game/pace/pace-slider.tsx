import type { JSX } from 'preact';
import { PACES, type Pace } from '../../../../play/match/pace.ts';

/** How fast to watch something. Whoever shows it must draw it again when `pace.label` changes. */
export function PaceSlider({ pace }: { pace: Pace }): JSX.Element {
  return (
    <label class="pace-slider">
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
      />
      <strong>{pace.label}</strong>
    </label>
  );
}
