import { expect, test } from 'vitest';
import { emptyLayer } from '../learn/network/network.ts';
import { exportable, toBadge, toHeader } from './export.ts';

test('a model that is too large for its target is named', () => {
  const wide = exportable({ senses: 'basic', network: [emptyLayer(11, 900), emptyLayer(900, 3)] }, false);
  expect(() => toHeader(wide)).toThrow("too large for TensorFlow Lite Micro's arena");
  expect(() => toBadge(wide, {})).toThrow("too large for the badge's working memory: it needs 10,800 bytes");
});
