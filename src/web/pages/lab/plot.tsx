import './valid-language.ts';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { createRandom } from '../../../base/random.ts';
import { greedy } from '../../../bots/greedy.ts';
import { createRules } from '../../../engine/rules/parse.ts';
import { totalScore, VALIDATION_GAMES, VALIDATION_SEED } from '../../../learn/train/scoring.ts';
import { makeCsv, type Run } from '../../../play/storage/runs.ts';
import { download } from '../../services/files.ts';
import { useLatest } from '../../services/hooks.ts';
import { palette } from '../../services/media.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/dialog.tsx';
import { clearRuns, earlierRuns, live } from './lab.ts';
import 'uplot/dist/uPlot.min.css';

const HEIGHT = 190;

/** Lines differ in dash as well as in colour. The newest is solid. */
const DASHES = [[], [10, 5], [3, 4], [12, 4, 3, 4], [6, 8], [2, 8]];

function greedyScore(): number {
  const games = VALIDATION_GAMES.basic;
  return totalScore(createRules('neuro'), greedy(createRandom(0)), VALIDATION_SEED, games) / games;
}

function dataOf(runs: readonly Run[], baseline: number, until: number): uPlot.AlignedData {
  const last = Math.max(until, ...runs.map(({ curve }) => curve.at(-1)?.seconds ?? 0));
  const tables = runs.map(
    ({ curve }): uPlot.AlignedData => [curve.map(({ seconds }) => seconds), curve.map(({ score }) => score)],
  );
  return uPlot.join([
    ...tables,
    [
      [0, last],
      [baseline, baseline],
    ],
  ]);
}

/** Validation score against training time, for this run and earlier ones, with the greedy bot as a yardstick. */
export function Plot(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const baseline = useMemo(greedyScore, []);
  const run = live.value;
  const all = [
    ...(run ? [run] : []),
    ...earlierRuns.value.filter(({ name }) => name !== (run?.saved?.run ?? run)?.name).toReversed(),
  ];
  // More lines than there are dashes cannot be told apart.
  const runs = all.slice(0, DASHES.length);
  const [isClearing, setClearing] = useState(false);
  const data = useLatest(dataOf(runs, baseline, run?.endsAt ?? 3));
  const names = runs.map(({ name }) => name).join(' ');
  const colours = palette.value;

  useLayoutEffect(() => {
    const element = holder.current as HTMLDivElement;
    const strokes = [
      colours.solo,
      colours.shield,
      colours.seats[0],
      colours.seats[3],
      colours.food,
      colours.ink,
    ];
    const axis = {
      stroke: colours.ink,
      grid: { stroke: `${colours.wall}44`, width: 1 },
      ticks: { show: false },
    };
    const lines = names.split(' ').filter(Boolean);
    const made = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, max * 1.15] } },
        axes: [
          { ...axis, size: 28, values: (_plot, ticks) => ticks.map((tick) => `${tick} s`) },
          { ...axis, size: 40 },
        ],
        legend: { live: false },
        cursor: { show: false },
        series: [
          {},
          ...lines.map((label, index) => ({ label, stroke: strokes[index], dash: DASHES[index], width: 2 })),
          { label: `greedy bot (${baseline.toFixed(0)})`, stroke: colours.slime, dash: [2, 3], width: 2 },
        ].map((series) => ({ ...series, spanGaps: true, points: { show: false } })),
      },
      data.current,
      element,
    );
    const observer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [names, colours, baseline, data]);
  useLayoutEffect(() => plot.current?.setData(data.current));

  return (
    <section class="panel lab-plot" aria-label="Scores">
      <div class="row">
        <h2 class="grow">
          Mean score <span class="quiet">by time</span>
        </h2>
        <Button disabled={earlierRuns.value.length === 0} onClick={() => setClearing(true)}>
          Clear
        </Button>
        <Button
          icon="download"
          disabled={runs.length === 0}
          onClick={() => download('scores.csv', makeCsv(all), 'text/csv')}
        >
          CSV
        </Button>
      </div>
      <div ref={holder} />
      {all.length > runs.length && <p class="quiet">The CSV has all {all.length} curves.</p>}
      {isClearing && (
        <ConfirmDialog
          title="Clear the curves?"
          action="Clear them"
          onConfirm={clearRuns}
          onClose={() => setClearing(false)}
        >
          They cannot be brought back. The models stay.
        </ConfirmDialog>
      )}
    </section>
  );
}
