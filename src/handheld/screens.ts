import { type Canvas, WIDTH } from './canvas.ts';

/** A screen of the carousel. `age` is how long it has been ticking, in milliseconds. */
type Screen = (canvas: Canvas, age: number, time: string) => void;

const clock: Screen = (canvas, age, time) => {
  canvas.centred(6, age % 1000 < 500 ? time : time.replace(':', ' '), 3);
  canvas.centred(38, 'OK for the menu');
};

const eyes: Screen = (canvas, age) => {
  const gaze = [5 * Math.sin(age / 900), 3 * Math.sin(age / 1400)];
  for (const x of [30, 70]) {
    if (age % 3200 > 3040) {
      canvas.fill(x - 16, 23, 33, 2);
      continue;
    }
    canvas.circle(x, 24, 16);
    canvas.circle(x + gaze[0], 24 + gaze[1], 7, true);
    canvas.circle(x + gaze[0] - 2, 22 + gaze[1], 1.5, true, false);
  }
};

export const SCREENS: readonly Screen[] = [clock, eyes];

const MENU_ROWS = 4;

export function drawMenu(canvas: Canvas, title: string, items: readonly string[], chosen: number): void {
  const first = Math.max(0, Math.min(items.length - MENU_ROWS, chosen - 1));
  canvas.heading(title, `${chosen + 1}/${items.length}`);
  canvas.line(0, 8, WIDTH, 8);
  items.slice(first, first + MENU_ROWS).forEach((item, row) => {
    const isChosen = first + row === chosen;
    if (isChosen) canvas.fill(0, 10 + 9 * row, WIDTH, 9);
    canvas.text(3, 11 + 9 * row, item, !isChosen);
  });
}
