import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../app.ts';
import { scratch } from './command.ts';

/** A shell in a terminal of its own, where `serpentry` is the built command and settings are kept apart. */
export function openTerminal(columns = 100, rows = 40) {
  const folder = scratch();
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    XDG_CONFIG_HOME: folder,
    LANG: 'C.UTF-8',
    HISTFILE: '',
  };
  const tmux = (...words) =>
    execFileSync('tmux', ['-u', '-S', join(folder, 'tmux'), ...words], { env, encoding: 'utf8' });
  tmux('new-session', '-d', '-x', columns, '-y', rows, '-c', folder, 'bash --norc');
  onTestFinished(() => void tmux('kill-server'));

  const terminal = {
    folder,
    tmux,
    screen: (...flags) => tmux('capture-pane', '-p', ...flags),
    sees: (text) => expect.poll(() => terminal.screen()).toMatch(text),
    type: (line) => tmux('send-keys', line, 'Enter'),
    press: (...keys) => tmux('send-keys', ...keys),
    resize: (x, y) => tmux('resize-window', '-x', x, '-y', y),
    /** The command has ended, the normal screen and the cursor are back, and typing echoes. */
    async isRestored() {
      await expect
        .poll(() => tmux('display', '-p', '#{alternate_on} #{cursor_flag} #{pane_current_command}'))
        .toBe('0 1 bash\n');
      terminal.type('stty -a | grep -o " echo " | tr a-z A-Z');
      await terminal.sees('ECHO');
    },
  };
  terminal.type(`serpentry() { "${process.execPath}" "${CLI}" "$@"; }; clear`);
  return terminal;
}
