import { type GameMap, makeMap } from '../../../engine/maps/map.ts';
import { Editor } from '../../../play/editor/editor.ts';
import { freeName } from '../../../play/storage/names.ts';
import { type Draft, deleteDraft, saveDraft, savedMaps, saveMap } from '../../services/maps.ts';

/** Work that is neither saved nor safe in a draft. Closing the tab while there is any asks first. */
const atRisk = new Set<OpenMap>();

addEventListener('beforeunload', (event) => {
  if (atRisk.size > 0) event.preventDefault();
});

/** A map open in the browser's editor. Until it is saved, every change is also kept as a draft. */
export class OpenMap {
  readonly editor: Editor;
  name: string;
  /** The map as it was opened or last saved, which is all that saving may write over. */
  #original: GameMap | undefined;
  #draft: Draft;

  constructor(draft: Draft, origin: 'saved' | 'draft' | 'copy') {
    this.editor = new Editor(draft.map, origin !== 'draft');
    this.name = draft.name;
    this.#original = origin === 'saved' ? draft.map : undefined;
    this.#draft = draft;
  }

  get text(): string {
    return makeMap(this.editor.map, this.#draft.comments);
  }

  /** Call after anything that may have changed the map or its name. */
  async saveDraft(): Promise<void> {
    const { map, isDirty } = this.editor;
    const before = this.#draft;
    if (map === before.map && this.name === before.name) return;
    const draft = { ...before, name: this.name, map };
    this.#draft = draft;
    if (isDirty) atRisk.add(this);
    const isSafe = !isDirty || (await saveDraft(draft));
    if (isSafe && draft === this.#draft) atRisk.delete(this);
    if (!isDirty || (isSafe && before.name !== draft.name)) await deleteDraft(before);
  }

  /**
   * Never saves over other work, such as another tab's: a name that is taken gets a number. Tells whether
   * storage took it.
   */
  async save(): Promise<boolean> {
    const { map } = this.editor;
    const known = [map, this.#original ?? map].map((one) => makeMap(one));
    const taken = (await savedMaps())
      .filter((other) => !known.includes(makeMap(other.map)))
      .map(({ name }) => name);
    this.name = freeName(this.name.trim() || 'untitled', (name) => taken.includes(name), ' ');
    if (!(await saveMap({ ...this.#draft, name: this.name, map }))) return false;
    this.#original = map;
    this.editor.markSaved(map);
    if (!this.editor.isDirty) await this.discard();
    return true;
  }

  discard(): Promise<void> {
    atRisk.delete(this);
    return deleteDraft(this.#draft);
  }
}
