import crc32 from 'crc-32';
import * as v from 'valibot';
import { makeMap } from '../../engine/maps/map.ts';
import { type NamedMap, parseNamedMap } from '../maps.ts';
import type { CollectionFormat } from '../storage/collection.ts';

/** A draft is a map file, with one more comment. */
const MARK = '; serpentry-draft ';

const AboutSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ name: v.string(), original: v.optional(v.object({ name: v.string(), checksum: v.number() })) }),
);

/** A map with changes that have not been saved. */
export interface Draft extends NamedMap {
  /** The saved map that it is a change to, which is all that saving it may replace. */
  readonly original?: { readonly name: string; readonly checksum: number };
}

export const checksumOf = (text: string): number => crc32.str(text);

/** A draft's key has the time when it was begun, which keeps two of one name apart. */
export const DRAFTS: CollectionFormat<Draft> = {
  prefix: 'draft-',
  parse(text, key) {
    const { name, map, comments } = parseNamedMap(key.slice(key.indexOf('-') + 1), text);
    const about = v.safeParse(
      AboutSchema,
      comments.find((line) => line.startsWith(MARK))?.slice(MARK.length),
    );
    return {
      name,
      map,
      comments: comments.filter((line) => !line.startsWith(MARK)),
      ...(about.success && about.output),
    };
  },
};

export function makeDraft({ name, map, comments, original }: Draft): string {
  return makeMap(map, [...comments, MARK + JSON.stringify({ name, original })]);
}
