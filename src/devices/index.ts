// The `serpentry/devices` entry point. Whatever is exported here is promised for good.
import type { Model } from '../learn/network/model.ts';
import { exportable, toHeader, toTflite } from './export.ts';

/** A model as a LiteRT (TensorFlow Lite) file: float32, or with `int8` fully int8. */
export function makeTflite(model: Model, { int8 = false } = {}): Uint8Array {
  return toTflite(exportable(model, int8));
}

/** That file as `model_data` and `model_data_len` in a C header, for TensorFlow Lite Micro. */
export function makeTfliteHeader(model: Model, { int8 = false } = {}): string {
  return toHeader(exportable(model, int8));
}
