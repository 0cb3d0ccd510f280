import { execFileSync, spawnSync } from 'node:child_process';
import { CLI, ROOT } from '../../test/support/app.ts';

export const PYTHON = process.env.PYTHON ?? 'python3';

export function hasModules(python: string, ...modules: string[]): boolean {
  const code = 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))';
  return spawnSync(python, ['-c', code, ...modules]).status === 0;
}

/** Runs a script of bench/peers with this checkout's serpentry_gym and command, and gives its output. */
export function runPeer(python: string, script: string, words: readonly string[]): string {
  const env = { ...process.env, PYTHONPATH: `${ROOT}python`, SERPENTRY: CLI };
  return execFileSync(python, [`${ROOT}bench/peers/${script}`, ...words], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
