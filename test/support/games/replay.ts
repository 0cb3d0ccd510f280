/** A sound replay of any length: the snake goes round and round a wrapped board, and never meets the prize. */
export function straightReplay(steps, fields = {}, result = {}) {
  return JSON.stringify({
    format: 'serpentry-replay',
    version: 1,
    ruleset: 'classic',
    rules: { wrap: 'on' },
    map: null,
    seed: 1,
    turns: [''],
    result: { steps, end: 'stalled', winner: null, snakes: [{ bot: null, score: 0, length: 3 }], ...result },
    ...fields,
  });
}
