import type { ComponentChildren, JSX } from 'preact';
import type { Match } from '../../../play/match/match.ts';
import { Button } from '../button.tsx';

/** Bots are paused to be looked at, so for them nothing covers the board. */
export function PausedCard({
  match,
  children,
}: {
  match: Match;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (match.isWatched) return null;
  return (
    <div class="card">
      <h2>Paused</h2>
      <div class="row">
        <Button primary onClick={() => match.confirm()}>
          Resume <kbd>P</kbd>
        </Button>
        {children}
      </div>
    </div>
  );
}

/** A line on the edge of a waiting board: whichever edge is farther from the food. */
export function Prompt({ match, children }: { match: Match; children: ComponentChildren }): JSX.Element {
  const { grid, prize } = match.position;
  return <p class={grid.y[prize.cell] > grid.height * 0.7 ? 'prompt high' : 'prompt'}>{children}</p>;
}
