import { type GameMap, makeMap } from '../../engine/map.ts';
import { Editor } from '../../play/editor.ts';
import { type Draft, dropDraft, keepDraft, savedMaps, saveMap } from '../services/maps.ts';

/** Work that is neither saved nor safe in a draft. Closing the tab while there is any asks first. */
const atRisk = new Set<Work>();

addEventListener('beforeunload', (event) => {
  if (atRisk.size > 0) event.preventDefault();
});

/** A map open in the browser's editor. Until it is saved, every change is also kept as a draft. */
export class Work {
  readonly editor: Editor;
  name: string;
  /** The name that it is saved under, and so may be saved over. */
  #savedAs: string | undefined;
  readonly #draft: Draft;
  #drafted: GameMap;

  constructor(draft: Draft, origin: 'saved' | 'draft' | 'copy') {
    this.editor = new Editor(draft.map, origin !== 'draft');
    this.name = draft.name;
    this.#savedAs = origin === 'saved' ? draft.name : undefined;
    this.#draft = draft;
    this.#drafted = draft.map;
  }

  get text(): string {
    return makeMap(this.editor.map, this.#draft.comments);
  }

  /** Call after anything that may have changed the map. */
  async keepSafe(): Promise<void> {
    const { map, isDirty } = this.editor;
    if (map === this.#drafted) return;
    this.#drafted = map;
    if (!isDirty) return this.discard();
    atRisk.add(this);
    if ((await keepDraft({ ...this.#draft, map })) && map === this.#drafted) atRisk.delete(this);
  }

  /** Never saves over another map: a name that is taken gets a number. Tells whether storage took it. */
  async save(): Promise<boolean> {
    const { map } = this.editor;
    const taken = (await savedMaps()).map(({ name }) => name).filter((name) => name !== this.#savedAs);
    const wanted = this.name.trim() || 'untitled';
    let name = wanted;
    for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
    this.name = this.#savedAs = name;
    if (!(await saveMap({ ...this.#draft, name, map }))) return false;
    this.editor.markSaved(map);
    if (!this.editor.isDirty) await this.discard();
    return true;
  }

  discard(): Promise<void> {
    atRisk.delete(this);
    return dropDraft(this.#draft);
  }
}
