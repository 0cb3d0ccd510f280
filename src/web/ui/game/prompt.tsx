import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { foodsOf, type Position, SNAKE } from '../../../engine/core/position.ts';
import type { Match } from '../../../play/match/match.ts';
import { Turned } from '../../board/turned.ts';
import { useLive } from '../../services/live.ts';
import { isTouchScreen } from '../../services/media.ts';

/** The share of the board's height that a prompt may cover. */
const BAND = 0.25;

/** How much a prompt would hide in some cells: heads count most, then the food, then bodies. */
function hiddenIn(position: Position, isIn: (cell: number) => boolean): number {
  const { grid, cells, snakes, steps } = position;
  const heads = snakes.filter(
    ({ lives, diedAt, head }) => (lives > 0 || diedAt === steps) && isIn(head),
  ).length;
  const sections = cells.filter((content, cell) => content >= SNAKE && isIn(cell)).length;
  return (2 * heads + +foodsOf(position).some(isIn)) * grid.area + sections;
}

/** A line on the board's top or bottom edge, whichever hides less. Touches go through it. */
export function Prompt({
  match,
  children,
}: {
  match: Pick<Match, 'position'>;
  children: ComponentChildren;
}): JSX.Element {
  const { position } = match;
  const { grid } = position;
  const isTurned = useContext(Turned);
  const height = isTurned ? grid.width : grid.height;
  const rowOf = (cell: number): number => (isTurned ? grid.width - 1 - grid.x[cell] : grid.y[cell]);
  const rows = Math.ceil(BAND * height);
  const isHigh =
    hiddenIn(position, (cell) => rowOf(cell) < rows) <
    hiddenIn(position, (cell) => rowOf(cell) >= height - rows);
  return <p class={isHigh ? 'prompt high' : 'prompt'}>{children}</p>;
}

/** What any match says while it is held up. Bots are paused to be looked at, so for them nothing covers the board. */
export function PausePrompt({ match }: { match: Match }): JSX.Element | null {
  const { phase, count, isWatched } = useLive(match);
  if (phase === 'countdown')
    return (
      <Prompt match={match}>
        <strong class="count">{count}</strong>
      </Prompt>
    );
  if (phase !== 'paused' || isWatched) return null;
  return (
    <Prompt match={match}>
      <strong>Paused</strong> · {isTouchScreen.value ? 'tap' : <kbd>P</kbd>} to resume
    </Prompt>
  );
}
