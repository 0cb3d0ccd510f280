import { execFileSync, execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ROOT } from '../../test/support/app.ts';
import { MODEL, peakMegabytes, train } from '../command.ts';
import { type Figure, median } from '../figures.ts';
import { hasModules, PYTHON } from './python.ts';

const ROUNDS = 5;
const SECONDS = 3;
const PEERS = `${ROOT}bench/peers`;

function rateOfPeer(program: string, script: string): number {
  return +execFileSync(program, [`${PEERS}/${script}`, `${SECONDS}`], { encoding: 'utf8', stdio: 'pipe' });
}

/** The whole command: its games, its replay sampling and its validation are all in the time. */
function ourRate(): number {
  const { updates, seconds } = train(`--seconds ${SECONDS}`);
  return updates / seconds;
}

export function* measure(): Generator<Figure> {
  if (!existsSync(`${PEERS}/node_modules`))
    execSync('npm install --no-package-lock --silent', { cwd: PEERS });
  const hasTorch = hasModules(PYTHON, 'torch');
  const rounds = Array.from({ length: ROUNDS }, () => [
    ourRate(),
    rateOfPeer(process.execPath, 'tfjs.js'),
    hasTorch ? rateOfPeer(PYTHON, 'pytorch.py') : 0,
  ]);
  const [ours, tfjs, torch] = [0, 1, 2].map((side) => median(rounds.map((round) => round[side])));
  const against = (peer: string, theirs: number, times: number): Figure => ({
    what: `DQN updates a second, against ${peer}`,
    measured: theirs
      ? `${(ours / theirs).toFixed(1)}x (${ours.toFixed(0)} and ${theirs.toFixed(0)})`
      : 'not run; set PYTHON to one with torch',
    target: `${times}x`,
    met: theirs > 0 && ours >= times * theirs,
  });
  yield against('PyTorch', torch, 10);
  yield against('TensorFlow.js', tfjs, 25);
  for (const flags of ['--method dqn --senses rich', '--method evolve']) yield memory(flags);
}

function memory(flags: string): Figure {
  const [short, long] = [10, 40].map((seconds) =>
    peakMegabytes(`train ${flags} --seconds ${seconds} --out ${MODEL}`),
  );
  return {
    what: `Peak memory, ${flags}`,
    measured: `${short.toFixed(0)} MB in 10 s, ${long.toFixed(0)} MB in 40 s`,
    target: '300 MB',
    met: long < 300,
  };
}
