// Which patch is on the rack. It lives outside the page, so that a change is stored even if the page is left.

import { signal } from '@preact/signals';
import type { Entry } from '../../../../play/storage/collection.ts';
import { type Patch, parsePatch, parsePatchLink } from '../../../../synth/rack/patch.ts';
import { readFile } from '../../../services/files.ts';
import { markChanged } from '../../../services/live.ts';
import { forgetQuery, route } from '../../../services/router.ts';
import { storage, stored } from '../../../services/storage.ts';
import { lastChoice, rememberChoice, unlessBlocked } from '../../../services/stored/web-storage.ts';
import { tell, warn, warnOf } from '../../../services/toasts.ts';
import { type OpenPatch, PatchLibrary } from './open-patch.ts';

/** A new tab starts with the patch that was last open in any. Blocked storage is reported by `lastChoice`. */
const LAST_PATCH_KEY = 'serpentry-last-patch';

export const library = new PatchLibrary(storage);

export const ownPatches = stored<readonly Entry<Patch>[]>(/^patch-/, [], () => library.patches.list());

export const openPatch = signal<OpenPatch | undefined>(undefined);

storage.subscribe((key) => key.startsWith('patch-') && void follow());

addEventListener('beforeunload', (event) => {
  if (openPatch.value?.isSaving || ownPatches.value.some(({ isStored }) => !isStored)) event.preventDefault();
});

function refresh(opened: OpenPatch): void {
  markChanged(opened);
  if (opened === openPatch.value) rememberChoice('synth', opened.name);
}

function rememberForNewTabs({ name }: OpenPatch): void {
  unlessBlocked(() => localStorage.setItem(LAST_PATCH_KEY, name));
}

export function show(opened: OpenPatch): void {
  openPatch.value = opened;
  refresh(opened);
  rememberForNewTabs(opened);
}

async function follow(): Promise<void> {
  const opened = openPatch.value;
  if (!opened) return;
  if (await opened.follow()) return refresh(opened);
  const next = await library.open();
  if (opened !== openPatch.value) return;
  tell(`“${opened.name}” has been deleted.`);
  show(next);
}

/** Shows an edit at once, and again with whatever storage made of it. */
export async function edit(opened: OpenPatch, saving: Promise<string | undefined>): Promise<void> {
  markChanged(opened);
  const taken = await saving;
  if (taken && !opened.isHeld) warn(`Kept as “${opened.name}”, since “${taken}” is now a different patch.`);
  refresh(opened);
  rememberForNewTabs(opened);
}

async function showImport(name: string, patch: Patch): Promise<OpenPatch> {
  const opened = await library.import(name, patch);
  show(opened);
  tell(`Opened as “${opened.name}”.`);
  return opened;
}

export async function openFile(file: File): Promise<void> {
  await showImport(file.name.replace(/\.json$/i, ''), await readFile(file, parsePatch));
}

/** Opens a link's patch or, without a sound one, the patch that was last open. */
export async function openFirst(query: string): Promise<void> {
  const visit = route.value;
  await library.migrate();
  await ownPatches.refresh();
  try {
    const shared = parsePatchLink(query);
    if (shared) {
      const { isHeld } = await showImport(shared.name, shared.patch);
      if (!isHeld && route.value === visit) forgetQuery();
      return;
    }
  } catch (error) {
    warnOf(error, 'This link cannot be opened: ');
  }
  if (openPatch.value) return follow();
  const name = lastChoice('synth') ?? unlessBlocked(() => localStorage.getItem(LAST_PATCH_KEY));
  show(await library.open(name ?? undefined));
}
