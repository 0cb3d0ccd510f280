import { expose } from 'comlink';
import { type Exportable, exportable } from '../../../devices/export.ts';
import { REFIT_NOTE } from '../../../devices/targets.ts';
import { compareWithInt8 } from '../../../learn/int8/comparison.ts';
import type { Model } from '../../../learn/network/model.ts';

export interface Quantised {
  readonly form: Exportable;
  readonly note: string;
}

// Quantising and comparing play games, which for a strong network take seconds.
function quantise(model: Model): Quantised {
  const form = exportable(model, true);
  const note = form.isInt8
    ? `${form.isRefitted ? REFIT_NOTE : ''} ${compareWithInt8(model, form.network)}`
    : '';
  return { form, note };
}

export type ExportWorker = typeof quantise;

expose(quantise);
