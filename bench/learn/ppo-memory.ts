import { MODEL, peakMegabytes } from '../command.ts';
import type { Figure } from '../figures.ts';

export function* measure(): Generator<Figure> {
  for (const threads of [2, 16]) {
    const [short, long] = [10, 40].map((seconds) =>
      peakMegabytes(
        `train --method ppo --size 10x10 --threads ${threads} --seconds ${seconds} --out ${MODEL}`,
      ),
    );
    yield {
      what: `Peak memory of PPO on ${threads} threads`,
      measured: `${short.toFixed(0)} MB in 10 s, ${long.toFixed(0)} MB in 40 s`,
      target: '500 MB',
      met: long < 500,
    };
  }
}
