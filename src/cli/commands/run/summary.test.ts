import { expect, test } from 'vitest';
import { rateOf } from './summary.ts';

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i is %d to %d", (hits, tries, low, high) => {
  const near = (bound) => expect.closeTo(bound, 4);
  expect(rateOf(hits, tries)).toEqual({ share: hits / tries, low: near(low), high: near(high) });
});
