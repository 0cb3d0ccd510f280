import { Events } from '../engine/core/events.ts';
import { lengthCv } from './signals.ts';

/** General MIDI's kick, snare and closed hat, so that any drum machine answers. */
const NOTES = [
  [Events.ate, 36],
  [Events.died, 38],
  [Events.turned, 42],
];

export const VELOCITY = 100;

/** The modulation wheel. */
export const LENGTH_CONTROLLER = 1;

/** The notes that a step's gates play. */
export function notesOf(events: number): number[] {
  return NOTES.filter(([event]) => events & event).map(([, note]) => note);
}

export function controllerValueOf(length: number): number {
  return Math.round(63.5 * (lengthCv(length) + 1));
}
