import type { ComponentChildren, JSX } from 'preact';
import type { Round } from '../../../play/match/round.ts';
import { Button } from '../button.tsx';

/** Bots are paused to be looked at, so for them nothing covers the board. */
export function PausedCard({
  round,
  children,
}: {
  round: Round;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (round.isWatched) return null;
  return (
    <div class="card">
      <h2>Paused</h2>
      <div class="row">
        <Button primary onClick={() => round.confirm()}>
          Go on <kbd>P</kbd>
        </Button>
        {children}
      </div>
    </div>
  );
}

/** A line on the edge of a waiting board: whichever edge is farther from the food. */
export function Prompt({ round, children }: { round: Round; children: ComponentChildren }): JSX.Element {
  const { grid, prize } = round.position;
  return <p class={grid.y[prize.cell] > grid.height * 0.7 ? 'prompt high' : 'prompt'}>{children}</p>;
}
