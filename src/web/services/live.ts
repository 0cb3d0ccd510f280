// Matches and editors change in place, which Preact cannot see. Whatever changes one says so here.
import { type Signal, signal } from '@preact/signals';

const states = new WeakMap<object, Signal<unknown>>();

function stateOf(object: object): Signal<unknown> {
  const state = states.get(object) ?? signal<unknown>(undefined);
  states.set(object, state);
  return state;
}

/** Draws the calling component again whenever the object is marked as changed. */
export function useLive<T extends object>(object: T): T {
  void stateOf(object).value;
  return object;
}

/** With a summary of all that is shown, it counts as a change only when that differs from the last. */
export function markChanged(object: object, summary: unknown = {}): void {
  stateOf(object).value = summary;
}
