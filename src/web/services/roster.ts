import { signal } from '@preact/signals';
import { BUILT_IN_BOTS, type Roster } from '../../play/bots.ts';

/** It starts with the built-in bots, so that no game waits for the models. */
export const roster = signal<Roster>(BUILT_IN_BOTS);

/** Adds the shipped and the kept models. If they cannot be fetched, the built-in bots remain. */
export function loadRoster(): void {
  import('./models.ts').then(({ loadModels }) => loadModels()).catch(() => {});
}
