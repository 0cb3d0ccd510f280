import { cruise, format } from 'dependency-cruiser';
import extractOptions from 'dependency-cruiser/config-utl/extract-depcruise-options';

const { output } = await cruise(['src'], await extractOptions('./.dependency-cruiser.js'));

// With a TypeScript that it does not support, dependency-cruiser reads nothing and finds no fault.
if (typeof output === 'string' || !output.modules.some(({ source }) => source.endsWith('.ts'))) {
  throw new Error('dependency-cruiser read no TypeScript modules');
}

const report = await format(output, { outputType: 'err' });
console.log(report.output);
process.exitCode = report.exitCode;
