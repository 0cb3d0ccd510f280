import { expose } from 'comlink';
import { InputError } from '../../../../base/errors.ts';
import { type Exportable, exportable } from '../../../../devices/export.ts';
import { REFIT_NOTE } from '../../../../devices/targets.ts';
import { compareWithInt8 } from '../../../../learn/int8/comparison.ts';
import type { Model } from '../../../../learn/network/model.ts';
import { describeMistake } from '../../../../play/words.ts';

export interface Quantised {
  /** Missing if the model has no int8 form, in which case the note says why. */
  readonly form?: Exportable;
  readonly note: string;
}

// Quantising and comparing play games, which for a strong network take seconds.
function quantise(model: Model): Quantised {
  try {
    const form = exportable(model, true);
    if (!form.isInt8) return { form, note: '' };
    const { scores, warning } = compareWithInt8(model, form.network);
    return {
      form,
      note: `${form.isRefitted ? REFIT_NOTE : ''} ${scores} ${warning ? `Beware: ${warning}.` : ''}`,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { note: describeMistake(error) };
  }
}

export type ExportWorker = typeof quantise;

expose(quantise);
