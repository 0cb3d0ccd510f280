// A tournament on disk. docs/formats.md describes it.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { type DocumentFormat, makeDocument, parseDocument } from '../../../base/document.ts';
import { InputError, within } from '../../../base/errors.ts';
import { CAUSES } from '../../../engine/core/position.ts';
import { ENDS } from '../../../engine/core/runner.ts';
import { failure } from '../../files/failure.ts';
import { readForUpdate } from '../../files/read.ts';
import { makeFolder, writeOutput } from '../../files/write.ts';
import type { BatchResult } from '../../games/chunks.ts';

const TermsSchema = v.object({
  setup: v.string(),
  seed: v.number(),
  timeout: v.number(),
  bots: v.array(v.object({ name: v.string(), version: v.nullable(v.string()) })),
});

/** All that decides a tournament's games. Their number does not, so it can be raised. */
export type Terms = v.InferOutput<typeof TermsSchema>;

const TOURNAMENT: DocumentFormat<Terms> = { noun: 'tournament', schema: TermsSchema };

const LineSchema = v.object({
  game: v.number(),
  seed: v.number(),
  steps: v.number(),
  end: v.picklist(ENDS),
  winner: v.nullable(v.number()),
  snakes: v.array(
    v.object({
      bot: v.string(),
      score: v.number(),
      length: v.number(),
      death: v.optional(
        v.object({ step: v.number(), cause: v.picklist(CAUSES), culprit: v.nullable(v.number()) }),
      ),
      faults: v.optional(
        v.object({
          step: v.number(),
          error: v.string(),
          count: v.number(),
          kinds: v.optional(v.record(v.string(), v.number())),
        }),
      ),
      latency: v.optional(v.object({ moves: v.number(), mean: v.number(), max: v.number() })),
    }),
  ),
});

export const REPORT_FILE = 'index.html';
const TERMS_FILE = 'tournament.json';
const RESULTS_FILE = 'results.jsonl';

/** Where the replay of a game is, within the folder. */
export function replayFile(index: number): string {
  return `games/${index + 1}.json`;
}

export class TournamentFolder {
  /** By the index of their game. */
  readonly results = new Map<number, BatchResult>();
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  /** Begins a tournament, or carries on the one that is there if its terms are the same. */
  static async open(path: string, terms: Terms): Promise<TournamentFolder> {
    const folder = new TournamentFolder(path);
    const termsPath = folder.pathOf(TERMS_FILE);
    const stored = existsSync(termsPath)
      ? await readForUpdate(termsPath, (text) => parseDocument(TOURNAMENT, text))
      : undefined;
    const stranger = [REPORT_FILE, RESULTS_FILE, 'games'].find((name) => existsSync(folder.pathOf(name)));
    if (!stored && stranger)
      throw new InputError(
        `${path} holds no tournament, and its ${stranger} would be written over; choose another --out`,
      );
    if (stored) folder.#readResults();
    const agreed = stored && folder.results.size > 0 ? within(path, () => reconcile(stored, terms)) : terms;
    makeFolder(path);
    writeOutput(termsPath, makeDocument(TOURNAMENT, agreed));
    makeFolder(folder.pathOf('games'));
    return folder;
  }

  pathOf(file: string): string {
    return join(this.#path, file);
  }

  /** A game counts once its line is whole, and by then its replay is there. */
  add(index: number, result: BatchResult, replay: string): void {
    writeOutput(this.pathOf(replayFile(index)), replay);
    this.#append(`${JSON.stringify({ game: index + 1, ...result })}\n`);
    this.results.set(index, result);
  }

  #append(text: string): void {
    try {
      appendFileSync(this.pathOf(RESULTS_FILE), text);
    } catch (error) {
      throw failure('write', this.pathOf(RESULTS_FILE), error);
    }
  }

  /** A game whose line a crash cut short, or whose replay is gone, is played again. */
  #readResults(): void {
    const path = this.pathOf(RESULTS_FILE);
    const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
    for (const line of text.split('\n')) {
      const { success, output } = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson(), LineSchema), line);
      if (!success) continue;
      const { game, ...result } = output;
      if (existsSync(this.pathOf(replayFile(game - 1)))) this.results.set(game - 1, result);
    }
    if (text !== '' && !text.endsWith('\n')) this.#append('\n');
  }
}

/** The terms with all that either side knows of the bots' versions. Throws if they are another tournament's. */
function reconcile(stored: Terms, given: Terms): Terms {
  const namesIn = ({ bots }: Terms): string => bots.map(({ name }) => name).join(',');
  const differences = [
    stored.setup !== given.setup &&
      `other rules (${stored.setup.replace(/&?map=[^&]*/, '&map').replaceAll('&', ', ')})`,
    namesIn(stored) !== namesIn(given) && `--bots ${namesIn(stored)}`,
    stored.seed !== given.seed && `--seed ${stored.seed}`,
    stored.timeout !== given.timeout && `--timeout ${stored.timeout}`,
    ...stored.bots.map(({ name, version }, bot) => {
      const now = given.bots[bot]?.version ?? null;
      return version !== null && now !== null && version !== now && `another version of ${name}`;
    }),
  ];
  const difference = differences.find(Boolean);
  if (difference) throw new InputError(`its games were played with ${difference}; choose another --out`);
  return {
    ...given,
    bots: given.bots.map(({ name, version }, bot) => ({
      name,
      version: version ?? stored.bots[bot].version,
    })),
  };
}
