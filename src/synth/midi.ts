import { Events } from '../engine/core/events.ts';
import { lengthCv } from './signals.ts';

/** General MIDI's kick, snare and closed hat, so that any drum machine answers. */
const NOTES = [
  [Events.ate, 36],
  [Events.died, 38],
  [Events.turned, 42],
];

/** Channels count from 1, as on an instrument. General MIDI has its drums on this one, and a piano on the others. */
export const DRUM_CHANNEL = 10;

/** What version 0.1 sent on, and so what its commands and patches still do. */
export const FIRST_CHANNEL = 1;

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
