const WIDTH = 80;
const HEIGHT = 50;
const AREA = WIDTH * HEIGHT;
const DX = [0, 0, -1, 1];
const DY = [-1, 1, 0, 0];

/** The baseline: greedy under nibbles and nothing else, sharing no code with the engine. Returns its steps. */
export function bareNibbles(seed: number): number {
  const taken = new Uint8Array(AREA);
  const ring = new Uint16Array(4096);
  let [x, y, heading, head, tail] = [WIDTH / 2, HEIGHT / 2, 3, 3, 0];
  for (let section = 0; section < 4; section++) {
    ring[section] = y * WIDTH + x - 3 + section;
    taken[ring[section]] = 1;
  }

  let state = seed | 0;
  function dropFood(): number {
    for (;;) {
      state = (state + 0x6d2b79f5) | 0;
      let bits = Math.imul(state ^ (state >>> 15), state | 1);
      bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
      const cell = Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * AREA);
      if (!taken[cell]) return cell;
    }
  }

  let food = dropFood();
  for (let steps = 1; ; steps++) {
    const foodX = food % WIDTH;
    const foodY = (food / WIDTH) | 0;
    let best = -1;
    let bestDistance = AREA;
    for (let direction = 0; direction < 4; direction++) {
      const nextX = x + DX[direction];
      const nextY = y + DY[direction];
      if (direction === (heading ^ 1) || nextX < 0 || nextX >= WIDTH || nextY < 0 || nextY >= HEIGHT)
        continue;
      const cell = nextY * WIDTH + nextX;
      const away = Math.abs(nextX - foodX) + Math.abs(nextY - foodY);
      if (away < bestDistance && (!taken[cell] || cell === ring[tail & 4095])) {
        best = direction;
        bestDistance = away;
      }
    }
    if (best < 0) return steps;

    heading = best;
    x += DX[best];
    y += DY[best];
    const cell = y * WIDTH + x;
    if (cell !== food) taken[ring[tail++ & 4095]] = 0;
    ring[++head & 4095] = cell;
    taken[cell] = 1;
    if (cell === food) food = dropFood();
  }
}
