import { decimalField, wholeField } from '../base/field.ts';

export const TICK_MS = { min: 40, max: 200, initial: 80 } as const;
export const TICK_FIELD = decimalField(TICK_MS.min, TICK_MS.max);
export const RATE_FIELD = wholeField(8000, 192_000);
