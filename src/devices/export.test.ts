import { expect, test } from 'vitest';
import { emptyLayer } from '../learn/network/network.ts';
import { SENSES } from '../learn/senses/senses.ts';
import { exportable, toBadge, toC, toHeader } from './export.ts';

test('a model that is too large for its target is named', () => {
  const wide = exportable({ senses: 'basic', network: [emptyLayer(11, 900), emptyLayer(900, 3)] }, false);
  expect(() => toHeader(wide)).toThrow("too large for TensorFlow Lite Micro's arena");
  expect(() => toBadge(wide, { 'src/senses-basic.c': '…' })).toThrow(
    "too large for the badge's working memory: it needs 10,800 bytes",
  );
});

test('a model that an export cannot hold is named', () => {
  const first = (senses) => ({ ...emptyLayer(SENSES[senses].labels.length, 4), activation: 'tanh' });
  const model = (senses) => ({ senses, network: [first(senses), emptyLayer(4, 3)] });
  expect(() => exportable(model('rich'), true)).toThrow('cannot be made int8, which needs ReLU');
  for (const write of [toC, toBadge])
    expect(() => write(exportable(model('sight'), false), {})).toThrow('no C for sight senses');
});
