import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { clamp } from '../../../base/clamp.ts';
import type { Knob } from '../../../synth/rack/panels.ts';

/** Dragging this far turns a knob all the way. */
const SWEEP_PIXELS = 160;

interface DialProps {
  readonly name: string;
  /** Its module's title, for screen readers. */
  readonly of: string;
  readonly knob: Knob;
  readonly value: number;
  readonly onTurn: (value: number) => void;
}

/** A knob that turns by dragging or by arrow keys. A double click puts it back. */
export function Dial({ name, of, knob, value, onTurn }: DialProps): JSX.Element {
  const { min, max, initial, unit = '', names } = knob;
  const grip = useRef({ at: 0, value });
  const span = max - min;
  const text = names?.[value] ?? `${Math.round(value)} ${unit}`;
  const turnTo = (next: number): void => onTurn(clamp(Math.round(next), min, max));

  function onKeyDown(event: KeyboardEvent): void {
    const notch = Math.max(1, Math.floor(span / 150));
    const tenth = Math.ceil(span / 10);
    const by = {
      ArrowUp: notch,
      ArrowRight: notch,
      ArrowDown: -notch,
      ArrowLeft: -notch,
      PageUp: tenth,
      PageDown: -tenth,
      Home: -span,
      End: span,
    }[event.code];
    if (by === undefined) return;
    event.preventDefault();
    turnTo(value + by);
  }

  return (
    <div class="control">
      <div
        class="dial"
        role="slider"
        tabIndex={0}
        aria-label={`${of} ${name}`}
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={value}
        aria-valuetext={text}
        style={{ rotate: `${(270 * (value - min)) / span - 135}deg` }}
        onKeyDown={onKeyDown}
        onDblClick={() => turnTo(initial)}
        onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
          currentTarget.setPointerCapture(pointerId);
          grip.current = { at: clientX - clientY, value };
        }}
        onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
          const moved = clientX - clientY - grip.current.at;
          if (currentTarget.hasPointerCapture(pointerId))
            turnTo(grip.current.value + (span * moved) / SWEEP_PIXELS);
        }}
      />
      <b>{name}</b>
      {text}
    </div>
  );
}
