import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { CLI } from '../test/support/app.ts';
import { folder } from './command.ts';
import type { Figure } from './figures.ts';

/** Half of what TensorFlow Lite Micro's reference kernels take for this network on this machine. */
const MOST_INSTRUCTIONS = { float: 3400, int8: 5300 };

export function* measure(): Generator<Figure> {
  for (const model of ['neuro-dqn', 'neuro-evolved', 'neuro-rich']) {
    for (const form of ['float', 'int8'] as const) {
      const cwd = join(folder, `${model}-${form}`);
      execSync(
        `"${process.execPath}" "${CLI}" export ${model} --to badge --out "${cwd}" ${form === 'int8' ? '--int8' : ''}`,
      );
      const make = (goal: string): string => execSync(`make -s ${goal}`, { cwd, encoding: 'utf8' });
      const instructions = Number(make('count SEED=1').trim().split(' ').at(-1));
      const [flash, , ram] = make('size').split('\n')[1].trim().split(/\s+/).map(Number);

      if (model !== 'neuro-rich') {
        const most = MOST_INSTRUCTIONS[form];
        yield {
          what: `Instructions an inference, ${model}, ${form}`,
          measured: `${instructions}`,
          target: `${most}`,
          met: instructions <= most,
        };
      }
      if (form === 'int8') {
        const measured = `${flash} bytes of flash, ${ram} of RAM`;
        yield {
          what: `The whole badge, ${model}, int8`,
          measured,
          target: '12 KB, 8 KB',
          met: flash <= 12_288 && ram <= 8192,
        };
      }
    }
  }
}
