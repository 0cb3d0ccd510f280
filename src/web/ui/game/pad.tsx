import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import {
  DIRECTION_NAMES,
  DIRECTIONS,
  type Direction,
  DOWN,
  LEFT,
  RIGHT,
} from '../../../engine/board/direction.ts';
import type { IconName } from '../../../views/icons.ts';
import { Icon } from '../button.tsx';

interface PadProps {
  /** What its buttons' names begin with. */
  readonly verb?: string;
  readonly relative?: boolean;
  /** Relative steering needs its down key only to swap a double head. */
  readonly canSwap?: boolean;
  readonly onSteer: (direction: Direction) => void;
  /** A further button, under the arrows. */
  readonly children?: ComponentChildren;
}

type Arrow = readonly [Direction, IconName, label: string];

const TURNS: readonly Arrow[] = [
  [LEFT, 'turnLeft', 'Turn left'],
  [RIGHT, 'turnRight', 'Turn right'],
  [DOWN, 'doubleHead', 'Swap heads'],
];

/** Arrows for a touch screen. One counts when a thumb lands on it, or slides onto it from another. */
export function Pad({ verb = 'Go', relative, canSwap, onSteer, children }: PadProps): JSX.Element {
  /** The arrow that each thumb was last on. */
  const thumbs = useRef(new Map<number, Direction | undefined>()).current;
  const [held, setHeld] = useState<readonly (Direction | undefined)[]>([]);
  const arrows = relative
    ? TURNS.slice(0, canSwap ? 3 : 2)
    : DIRECTIONS.map((way): Arrow => [way, DIRECTION_NAMES[way], `${verb} ${DIRECTION_NAMES[way]}`]);

  function follow({ pointerId, clientX, clientY, currentTarget }: PointerEvent): void {
    const arrow = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-direction]');
    if (!thumbs.has(pointerId) || arrow?.parentElement !== currentTarget) return;
    const direction = Number(arrow?.dataset.direction) as Direction;
    if (thumbs.get(pointerId) === direction) return;
    thumbs.set(pointerId, direction);
    setHeld([...thumbs.values()]);
    onSteer(direction);
  }

  function land(event: PointerEvent): void {
    thumbs.set(event.pointerId, undefined);
    follow(event);
  }

  function lift({ pointerId }: PointerEvent): void {
    thumbs.delete(pointerId);
    setHeld([...thumbs.values()]);
  }

  return (
    <fieldset
      class={relative ? 'pad relative' : 'pad'}
      onPointerDown={land}
      onPointerMove={follow}
      onPointerUp={lift}
      onPointerCancel={lift}
      onPointerLeave={lift}
    >
      {arrows.map(([direction, icon, label]) => (
        <button
          key={label}
          type="button"
          class={held.includes(direction) ? 'held' : undefined}
          style={{ gridArea: DIRECTION_NAMES[direction] }}
          aria-label={label}
          data-direction={direction}
          onClick={({ detail }) => detail === 0 && onSteer(direction)}
        >
          <Icon name={icon} />
        </button>
      ))}
      {children}
    </fieldset>
  );
}
