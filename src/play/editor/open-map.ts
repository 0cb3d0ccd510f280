import { type GameMap, makeMap } from '../../engine/maps/map.ts';
import type { NamedMap } from '../maps.ts';
import type { Collection, Entry } from '../storage/collection.ts';
import { TaskQueue } from '../storage/task-queue.ts';
import { checksumOf, type Draft, makeDraft } from './drafts.ts';
import { Editor } from './editor.ts';

export interface MapLibrary {
  readonly maps: Collection<NamedMap>;
  readonly drafts: Collection<Draft>;
}

/** A map open in an editor. Until it is saved, every change is also kept as a draft. */
export class OpenMap {
  readonly editor: Editor;
  name: string;
  readonly #library: MapLibrary;
  readonly #comments: readonly string[];
  readonly #queue = new TaskQueue();
  readonly #openedAt = Date.now();
  /** The name as it was opened or last saved. */
  #savedName: string;
  #original: Entry<NamedMap> | undefined;
  #draft: Entry<Draft> | undefined;

  /** A map that is not `isSaved` exists nowhere else, and so has something to lose from the start. */
  constructor(library: MapLibrary, { name, map, comments }: NamedMap, isSaved: boolean) {
    this.editor = new Editor(map, isSaved);
    this.name = this.#savedName = name;
    this.#library = library;
    this.#comments = comments;
  }

  static ofSaved(library: MapLibrary, entry: Entry<NamedMap>): OpenMap {
    const opened = new OpenMap(library, entry.value, true);
    opened.#original = entry;
    return opened;
  }

  static async ofDraft(library: MapLibrary, entry: Entry<Draft>): Promise<OpenMap> {
    const { original } = entry.value;
    const saved = original && (await library.maps.get(original.name));
    const opened = new OpenMap(library, entry.value, false);
    opened.#draft = entry;
    if (saved && checksumOf(saved.text) === original.checksum) opened.#original = saved;
    return opened;
  }

  get text(): string {
    return makeMap(this.editor.map, this.#comments);
  }

  get isDirty(): boolean {
    return this.editor.isDirty || this.name !== this.#savedName;
  }

  /** Whether it has changes that are neither saved nor in a stored draft. */
  get isAtRisk(): boolean {
    return this.isDirty && this.#draft?.text !== this.#draftText;
  }

  /** Call after anything that may have changed the map or its name. Throws a `StorageError`. */
  saveDraft(): Promise<void> {
    return this.#queue.add(() => this.#updateDraft());
  }

  /**
   * Replaces the map that was opened, under a new name if it has one. It never replaces other work: a name that is
   * taken gets a number. Answers with the map that it replaced. Throws a `StorageError`.
   */
  save(): Promise<GameMap | undefined> {
    return this.#queue.add(async () => {
      const { name, text, editor } = this;
      const { map } = editor;
      const replaced = this.#original;
      this.#original = await this.#library.maps.save(name.trim() || 'untitled', text, replaced);
      this.#savedName = this.#original.name;
      if (this.name === name) this.name = this.#savedName;
      editor.markSaved(map);
      // The map is saved by now, whatever becomes of its draft.
      await this.#updateDraft().catch(() => {});
      return replaced?.value.map;
    });
  }

  discard(): Promise<void> {
    return this.#queue.add(() => this.#removeDraft());
  }

  get #draftText(): string {
    const saved = this.#original;
    const original = saved && { name: saved.name, checksum: checksumOf(saved.text) };
    return makeDraft({ name: this.name, map: this.editor.map, comments: this.#comments, original });
  }

  async #updateDraft(): Promise<void> {
    if (!this.isDirty) await this.#removeDraft();
    else if (this.isAtRisk)
      this.#draft = await this.#library.drafts.save(
        `${this.#openedAt}-${this.name}`,
        this.#draftText,
        this.#draft,
      );
  }

  async #removeDraft(): Promise<void> {
    if (this.#draft) await this.#library.drafts.remove(this.#draft);
    this.#draft = undefined;
  }
}
