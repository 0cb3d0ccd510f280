import { expect, test } from 'vitest';
import { Menu } from './menu.ts';
import { Screen } from './screen.ts';

test.each([
  ['a b c Reset', 'a Reset', 'Reset'],
  ['a Reset', 'a b c Reset', 'Reset'],
  ['a b c', 'a b', 'b'],
])('when the last of "%s" leaves "%s", the cursor is on %s', (before, after, chosen) => {
  let labels = before;
  const rows = () => labels.split(' ').map((label) => ({ label, help: '', adjust: () => (labels = after) }));
  const menu = new Menu('', rows, {});
  for (const code of ['ArrowUp', 'ArrowRight']) menu.press(code, '');
  const screen = new Screen(menu.needs(), false);
  menu.draw(screen);
  expect(screen.toText()).toContain(`> ${chosen}`);
});
