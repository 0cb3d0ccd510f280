import { InputError } from './errors.ts';

/** No larger file is read, unless its kind has a limit of its own. */
export const MAX_FILE_MEGABYTES = 32;

export function checkFileSize(bytes: number, megabytes = MAX_FILE_MEGABYTES): void {
  if (bytes > megabytes * 2 ** 20) {
    throw new InputError(`this file is over ${megabytes} MB, the most that Serpentry reads`);
  }
}
