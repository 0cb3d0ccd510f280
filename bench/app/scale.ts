import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { advance, type Bot, createGame, createRules, leftOf, makeReplay, Recorder, seatBot } from 'serpentry';
import { solver } from 'serpentry/bots';
import { folder, peakMegabytes } from '../command.ts';
import { type Figure, median } from '../figures.ts';

/** Each job as a command line, at some multiple of a long but usual size. */
const JOBS: Record<string, (times: number) => string> = {
  'Checking a replay of 300,000 turns': (times) => `replay ${replayOf(circler, 300_000 * times)}`,
  'A GIF of 250 steps': (times) => `replay ${replayOf(solver, 250 * times)} --gif out.gif`,
  'Rendering a minute of sound': (times) => `synth --seconds ${60 * times} --mix out.wav --midi out.mid`,
  'Rendering 30 s of video': (times) => `synth --seconds ${30 * times} --gif out.gif`,
  'A run of 20,000 games': (times) => `run --bots greedy --games ${20_000 * times} --threads 1`,
};

/** Ten times, and a fifth for noise. */
const MOST = 12;

/** It turns in every step, which makes the largest file that a game of its length can have. */
const circler: Bot = () => ({ turn: ({ snakes }) => leftOf(snakes[0].heading) });

function replayOf(bot: Bot, steps: number): string {
  const game = createGame(createRules('nibbles', { stepLimit: steps }), 1);
  const recorder = new Recorder(game);
  for (const players = [seatBot(bot, game, 0)]; !game.position.end; recorder.record()) advance(game, players);
  writeFileSync(join(folder, `${steps}.json`), makeReplay(recorder.finish('nibbles')));
  return `${steps}.json`;
}

function costOf(line: string): { seconds: number; megabytes: number } {
  const runs = [0, 1, 2].map(() => {
    const started = performance.now();
    return [peakMegabytes(line), (performance.now() - started) / 1000];
  });
  const [megabytes, seconds] = [0, 1].map((column) => median(runs.map((run) => run[column])));
  return { seconds, megabytes };
}

export function* measure(): Generator<Figure> {
  for (const [what, lineFor] of Object.entries(JOBS)) {
    const [usual, large] = [1, 10].map((times) => costOf(lineFor(times)));
    const describe = ({ seconds, megabytes }: typeof usual): string =>
      `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
    yield {
      what: `${what}, and ten times`,
      measured: `${describe(usual)}; ${describe(large)}`,
      target: `${MOST}x`,
      met: large.seconds <= MOST * usual.seconds && large.megabytes <= MOST * usual.megabytes,
    };
  }
}
