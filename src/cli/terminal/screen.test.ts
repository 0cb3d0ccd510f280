import { expect, test } from 'vitest';
import { Screen } from './screen.ts';

const extent = { columns: 6, rows: 2 };

test('only the cells that changed are sent', () => {
  const screen = new Screen(extent, true);
  const frame = (text) => {
    screen.write(0, 1, text);
    return screen.flush();
  };
  expect(['snake', 'snake', 'snare', 'snar'].map(frame)).toEqual([
    '\x1b[2;1Hsnake',
    '',
    '\x1b[2;4Hr',
    '\x1b[2;5H ',
  ]);
});

test('without colour, only emphasis is sent', () => {
  const screen = new Screen(extent, false);
  screen.write(0, 0, ['a', { ink: 5, paper: 6, bold: true }]);
  expect(screen.flush()).toBe('\x1b[1;1H\x1b[0;1ma\x1b[0m');
});

test('text cannot carry commands, or leave the screen', () => {
  const screen = new Screen(extent, true);
  screen.write(0, 0, '\x1b[2J蛇 and more');
  expect(screen.flush()).toBe('\x1b[1;1H?[2J?');
});
