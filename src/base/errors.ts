/** A mistake in what a person supplied. Its message is meant to be shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Something that a later release wrote. It is sound, so whoever meets it in storage leaves it there. */
export class NewerVersionError extends InputError {}

/** Quotes a person's text for a message, cut short so that a wrong file cannot flood it. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** "a, b or c" */
export function anyOf(words: readonly string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} or ${words.at(-1)}` : words.join('');
}

/** Runs `read`, and says where any mistake that it finds was made. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const Kind = error instanceof NewerVersionError ? NewerVersionError : InputError;
    throw new Kind(`${place}: ${error.message}`);
  }
}
