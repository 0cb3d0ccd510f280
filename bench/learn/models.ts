import { scoreOf } from '../command.ts';
import type { Figure } from '../figures.ts';

const TARGETS = { 'neuro-dqn': 30, 'neuro-evolved': 150, 'neuro-rich': 500 };

export function* measure(): Generator<Figure> {
  const greedy = scoreOf('greedy').mean;
  for (const [name, least] of Object.entries(TARGETS)) {
    const { mean, won } = scoreOf(name);
    const measured = `${mean.toFixed(1)}, ${won} full boards (greedy ${greedy.toFixed(1)})`;
    yield { what: `Mean score of ${name}`, measured, target: `${least}`, met: mean >= least };
    const kept = scoreOf(`${name} --int8`).mean / mean;
    yield {
      what: 'Share of that in int8',
      measured: `${(100 * kept).toFixed(1)}%`,
      target: '97%',
      met: kept >= 0.97,
    };
  }
}
