import { type Figure, median } from '../figures.ts';
import { hasModules, PYTHON, runPeer } from './python.ts';

const TARGET = 300_000;
const GAMES = 256;
const RUNS = 3;

export function* measure(): Generator<Figure> {
  const what = `Steps a second from Python, ${GAMES} games, sight`;
  const target = TARGET.toLocaleString('en');
  if (!hasModules(PYTHON, 'gymnasium')) {
    yield { what, measured: 'not run; set PYTHON to one with gymnasium', target, met: false };
    return;
  }
  const rateWith = (senses: string): number =>
    Math.round(
      median(Array.from({ length: RUNS }, () => +runPeer(PYTHON, 'gym_steps.py', [`${GAMES}`, senses]))),
    );
  const [sight, basic] = ['sight', 'basic'].map(rateWith);
  const measured = `${sight.toLocaleString('en')} (basic ${basic.toLocaleString('en')})`;
  yield { what, measured, target, met: sight >= TARGET };
}
