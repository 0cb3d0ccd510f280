import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI } from '../support/app.ts';
import { expectRefusal, fixturePath, scratch } from '../support/command.ts';

/** Runs a shell line in which `serpentry` is the built command, and keeps its settings in `config`. */
function shell(line, cwd = scratch(), config = cwd) {
  const script = `serpentry() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`;
  const env = { ...process.env, XDG_CONFIG_HOME: config };
  const { stdout, stderr, status } = spawnSync('bash', ['-o', 'pipefail', '-c', script], {
    cwd,
    env,
    encoding: 'utf8',
  });
  return { stdout, status, stderr: stderr.replace(/^[\w -]+: \d+%.*\n/gm, '') };
}

const REPLAY = fixturePath('replay-1-solo.json');
const BACKUP = fixturePath('backup-1.json');

describe.runIf(process.platform === 'linux')('when there is nowhere to write', () => {
  const printers = ['run --bots greedy --games 5000 --json', 'run --help', 'map list', `replay "${REPLAY}"`];

  test.each(printers)('%s ends quietly once its reader has had enough', (line) => {
    expect(shell(`serpentry ${line} | head -c 0`)).toEqual({ stdout: '', stderr: '', status: 0 });
  });

  test.each(printers)('%s names a full disk', (line) => {
    expectRefusal(shell(`serpentry ${line} >/dev/full`), 'cannot write the output: no space left on device');
  });

  // A limit on the size of files fails a write part way through, as a full disk does.
  test.each([
    ['map generate --out', 'a.txt'],
    [`replay "${REPLAY}" --gif`, 'a.gif'],
    ['synth --seconds 1 --mix', 'a.wav'],
    ['train --updates 100 --out', 'a.json'],
    ['export neuro-dqn --to c --out', 'a.c'],
    ['microbit --force --out', 'a.py'],
    ['run battle --bots slime,slime --record . #', 'battle-1.json'],
  ])('%s names the file, and leaves what was there', (line, file) => {
    const folder = scratch();
    writeFileSync(join(folder, file), 'precious');
    expectRefusal(
      shell(`ulimit -f 1; serpentry ${line} ${file}`, folder),
      `cannot write ${file}: file too large`,
    );
    expect([readdirSync(folder), readFileSync(join(folder, file), 'utf8')]).toEqual([[file], 'precious']);
  });

  test.each([600, 664])('a file that is written over keeps its links and its mode of %i', (mode) => {
    const line = `umask 022; touch real; chmod ${mode} real; ln -s real link; serpentry map generate --out link >/dev/null`;
    expect(shell(`${line}; readlink link; stat -c '%a %s' real`).stdout).toBe(`real\n${mode} 1254\n`);
  });

  test('restore says that it could not', () => {
    const { stderr, status } = shell(`ulimit -f 0; serpentry restore "${BACKUP}"`);
    expect([status, stderr]).toEqual([1, expect.stringContaining('not all of the backup could be stored')]);
  });
});

test.runIf(process.platform === 'linux')("the terminal's data goes to another machine in one file", () => {
  const [here, there] = [scratch(), scratch()];
  expect(shell(`serpentry restore "${BACKUP}"`, here).stdout).toMatch(
    /Restored scores, settings\nLeft out 6 items/,
  );
  shell('serpentry backup --out all.json', here);
  shell('serpentry restore all.json', here, there);
  const read = (folder, name) => readFileSync(join(folder, 'serpentry', name), 'utf8');
  for (const name of ['scores.json', 'settings.json']) expect(read(there, name)).toBe(read(here, name));
  expect(read(there, 'scores.json')).toContain('41');
});
