import { decimalField, wholeField } from '../base/field.ts';

export const TICK_MS = { min: 40, max: 200, initial: 80 } as const;
export const TICK_FIELD = decimalField(TICK_MS.min, TICK_MS.max);
export const MIDI_CHANNELS = 16;
export const MIDI_CHANNEL_FIELD = wholeField(1, MIDI_CHANNELS);
export const RATE_FIELD = wholeField(8000, 192_000);
