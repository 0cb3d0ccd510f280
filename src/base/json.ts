import { InputError } from './errors.ts';

/** Throws an `InputError` with the line at which the text stops being JSON, where the runtime tells. */
export function parseJson(text: string): unknown {
  if (text.trim() === '') throw new InputError('it is empty');
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const end = text.trimEnd().length;
    const at = /end of JSON/.test(message) ? end : Number(/at position (\d+)/.exec(message)?.[1]);
    if (Number.isNaN(at)) throw new InputError(`it is not JSON (${message.replace(/\s+/g, ' ')})`);
    const line = text.slice(0, Math.min(at, end)).split('\n').length;
    throw new InputError(`line ${line}: the JSON is ${at >= end ? 'cut short' : 'broken'}`);
  }
}
