import './valid-language.ts';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { createRandom } from '../../../base/random.ts';
import { greedy } from '../../../bots/greedy.ts';
import { createRules } from '../../../engine/rules/parse.ts';
import { totalScore, VALIDATION_GAMES, VALIDATION_SEED } from '../../../learn/train/scoring.ts';
import type { Run } from '../../../play/storage/runs.ts';
import { useLatest } from '../../services/hooks.ts';
import { palette } from '../../services/media.ts';
import { allRuns, isTraining, live } from './lab.ts';
import 'uplot/dist/uPlot.min.css';

/** Lines differ in dash as well as in colour. The newest is solid. */
const DASHES = [[], [10, 5], [3, 4], [12, 4, 3, 4], [6, 8], [2, 8]];

/** More lines than there are dashes cannot be told apart. */
export const PLOTTED_RUNS = DASHES.length;

function greedyScore(): number {
  const games = VALIDATION_GAMES.basic;
  return totalScore(createRules('neuro'), greedy(createRandom(0)), VALIDATION_SEED, games) / games;
}

function dataOf(runs: readonly Run[], baseline: number, until: number): uPlot.AlignedData {
  const last = Math.max(until, ...runs.map(({ curve }) => curve.at(-1)?.seconds ?? 0));
  const tables = runs.flatMap(({ curve, finalScore }): uPlot.AlignedData[] => [
    [curve.map(({ seconds }) => seconds), curve.map(({ score }) => score)],
    [[curve.at(-1)?.seconds ?? 0], [finalScore ?? null]],
  ]);
  return uPlot.join([
    ...tables,
    [
      [0, last],
      [baseline, baseline],
    ],
  ]);
}

function labelOf({ name, finalScore }: Run): string {
  return finalScore === undefined ? name : `${name} ● ${finalScore.toFixed(1)}`;
}

/** Each run's validation score against time and a dot for its final score, with the greedy bot as a yardstick. */
export function Plot(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const legend = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const baseline = useMemo(greedyScore, []);
  const runs = allRuns.value.slice(0, PLOTTED_RUNS);
  const data = useLatest(dataOf(runs, baseline, isTraining.value ? (live.value?.endsAt ?? 0) : 3));
  const labels = runs.map(labelOf).join('\n');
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
    const lines = labels.split('\n').filter(Boolean);
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const line = { width: 2, spanGaps: true, points: { show: false } };
    const made = new uPlot(
      {
        ...size(),
        padding: [6, 20, 0, 0],
        scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, max * 1.15] } },
        axes: [
          { ...axis, size: 22, values: (_plot, ticks) => ticks.map((tick) => `${tick} s`) },
          { ...axis, size: 36, space: (_plot, _axis, _min, _max, height) => Math.max(16, height / 8) },
        ],
        legend: { live: false, mount: (_plot, table) => legend.current?.replaceChildren(table) },
        cursor: { show: false },
        series: [
          {},
          ...lines.flatMap((label, index) => [
            { ...line, label, stroke: strokes[index], dash: DASHES[index] },
            {
              label,
              class: 'final-score',
              stroke: strokes[index],
              points: { show: true, size: 10, fill: strokes[index] },
            },
          ]),
          { ...line, label: `greedy bot (${baseline.toFixed(0)})`, stroke: colours.slime, dash: [2, 3] },
        ],
      },
      data.current,
      element,
    );
    const observer = new ResizeObserver(() => made.setSize(size()));
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [labels, colours, baseline, data]);
  useLayoutEffect(() => plot.current?.setData(data.current));

  return (
    <>
      <div ref={holder} class="lab-plot" />
      <div ref={legend} class="lab-legend" />
    </>
  );
}
