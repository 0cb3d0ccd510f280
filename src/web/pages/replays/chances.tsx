import type { JSX } from 'preact';
import type { GameAnalysis } from '../../../battlesnake/analysis.ts';
import type { ReplayMatch } from '../../../play/match/replay-match.ts';
import { percent } from '../../../play/review.ts';
import { useLive } from '../../services/hooks.ts';
import { skin } from '../../services/looks.ts';

/** By seat, so that the lines can be told apart without their colours. */
const DASHES = ['none', '7 3', '2 3', '9 3 2 3'];

const HEIGHT = 100;

export function isGraphed(analysis: GameAnalysis | undefined): analysis is GameAnalysis {
  return analysis !== undefined && analysis.chances.length > 1;
}

interface ScrubberProps {
  readonly label: string;
  readonly match: ReplayMatch;
  /** With one, the slider's track is the graph. */
  readonly analysis: GameAnalysis | undefined;
}

/** The slider that winds a replay. */
export function Scrubber({ label, match, analysis }: ScrubberProps): JSX.Element {
  const { target, position, firstStep, options } = useLive(match);
  return (
    <span class={analysis ? 'scrubber graphed' : 'scrubber'}>
      {analysis && <ChanceGraph analysis={analysis} />}
      <input
        type="range"
        aria-label={label}
        min={firstStep}
        max={options.lastStep}
        value={target ?? position.steps}
        onInput={({ currentTarget }) => match.seek(currentTarget.valueAsNumber)}
      />
    </span>
  );
}

/** Each snake's chance of winning over a game, with a dot at each mistake. It lies under the slider. */
function ChanceGraph({ analysis }: { analysis: GameAnalysis }): JSX.Element {
  const { chances, mistakes, firstStep, seats } = useLive(analysis);
  const colours = skin.value.palette.seats;
  const pointOf = (index: number, seat: number): string =>
    `${index} ${(HEIGHT * (1 - (chances[index]?.[seat] ?? 0))).toFixed(1)}`;
  // A line ends where its snake is out, and is broken where there is no chance to show.
  const isShown = (index: number, seat: number): boolean =>
    Boolean(chances[index]) && (analysis.isAlive(seat, firstStep + index - 1) || index === 0);
  const pathOf = (seat: number): string =>
    chances
      .map((_, index) =>
        isShown(index, seat) ? `${isShown(index - 1, seat) ? 'L' : 'M'}${pointOf(index, seat)}` : '',
      )
      .join('');

  return (
    <svg
      class="chance-graph"
      viewBox={`0 0 ${chances.length - 1} ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path class="half" d={`M0 ${HEIGHT / 2}H${chances.length - 1}`} />
      {Array.from({ length: seats }, (_, seat) => (
        <path
          key={seat}
          d={pathOf(seat)}
          stroke={colours[seat]}
          stroke-dasharray={DASHES[seat % DASHES.length]}
        />
      ))}
      {mistakes.map(({ step, seat }) => (
        <g key={`${step} ${seat}`}>
          <path class="ring" d={`M${pointOf(step - firstStep, seat)}h0`} />
          <path class="dot" d={`M${pointOf(step - firstStep, seat)}h0`} stroke={colours[seat]} />
        </g>
      ))}
    </svg>
  );
}

/** A short piece of a seat's line, as its legend. */
export function GraphLine({ seat }: { seat: number }): JSX.Element {
  return (
    <svg class="graph-line" viewBox="0 0 28 4" aria-hidden="true">
      <path
        d="M0 2H28"
        stroke={skin.value.palette.seats[seat]}
        stroke-dasharray={DASHES[seat % DASHES.length]}
      />
    </svg>
  );
}

/** Beside a snake's standing. */
export function Chance({
  analysis,
  seat,
  step,
}: {
  analysis: GameAnalysis;
  seat: number;
  step: number;
}): JSX.Element | null {
  const chance = useLive(analysis).chancesAt(step)?.[seat];
  if (chance === undefined || !analysis.isAlive(seat, step)) return null;
  return (
    <span class="chance" title="Its chance of winning">
      {percent(chance)}
    </span>
  );
}
