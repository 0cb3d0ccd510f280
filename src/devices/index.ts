// The `serpentry/devices` entry point. Whatever is exported here is promised for good.
import { checkObject } from '../base/arguments.ts';
import { checkModel, type Model } from '../learn/network/model.ts';
import { type Exportable, exportable, toHeader, toTflite } from './export.ts';

/** A model as a LiteRT (TensorFlow Lite) file: float32, or with `int8` fully int8. */
export function makeTflite(model: Model, options: { int8?: boolean } = {}): Uint8Array {
  return toTflite(checkedExportable('makeTflite', model, options));
}

/** That file as `model_data` and `model_data_len` in a C header, for TensorFlow Lite Micro. */
export function makeTfliteHeader(model: Model, options: { int8?: boolean } = {}): string {
  return toHeader(checkedExportable('makeTfliteHeader', model, options));
}

function checkedExportable(caller: string, model: Model, options: { int8?: boolean }): Exportable {
  checkModel(`${caller}: the model`, model);
  checkObject(`${caller}: the options`, options);
  return exportable(model, options.int8 ?? false);
}
