import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { clamp } from '../../../../base/clamp.ts';
import type { Knob } from '../../../../synth/rack/panels.ts';

/** Dragging this far turns a knob all the way. */
const SWEEP_PIXELS = 160;

/** A finger has to go this far sideways before it counts as turning rather than scrolling. */
const SLOP_PIXELS = 8;

interface DialProps {
  readonly name: string;
  /** Its module's title, for screen readers. */
  readonly of: string;
  readonly knob: Knob;
  readonly value: number;
  readonly onTurn: (value: number) => void;
}

/** Only a knob that was tabbed to takes the arrow keys from the snake. */
function leaveKeysToPage(event: MouseEvent): void {
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}

/** A knob that turns by dragging, which for a finger is sideways, or by arrow keys. A double click puts it back. */
export function Dial({ name, of, knob, value, onTurn }: DialProps): JSX.Element {
  const { min, max, initial, unit = '', names } = knob;
  const grip = useRef({ x: 0, y: 0, value, isTurning: false });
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

  function onPointerMove({ currentTarget, pointerId, pointerType, clientX, clientY }: PointerEvent): void {
    if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
    const from = grip.current;
    const [right, up] = [clientX - from.x, from.y - clientY];
    from.isTurning ||= pointerType === 'mouse' || Math.abs(right) > Math.max(SLOP_PIXELS, Math.abs(up));
    if (from.isTurning) turnTo(from.value + (span * (right + up)) / SWEEP_PIXELS);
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
          grip.current = { x: clientX, y: clientY, value, isTurning: false };
        }}
        onPointerMove={onPointerMove}
        onMouseDown={leaveKeysToPage}
      />
      <b>{name}</b>
      {text}
    </div>
  );
}
