import { InputError, quote } from '../../../base/errors.ts';
import { areSteeringKeys } from '../../../play/input/layouts.ts';

export const DEFAULT_KEYS = 'default';

export function parseKeys(text: string): string {
  const keys = text.normalize().toLowerCase();
  if (keys === DEFAULT_KEYS || areSteeringKeys(keys)) return keys;
  throw new InputError(
    `--steer-keys takes four different characters for up, left, down and right (not p or a space), or "${DEFAULT_KEYS}"; got ${quote(text)}`,
  );
}
