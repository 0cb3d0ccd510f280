import { type NamedMap, parseNamedMap } from '../maps.ts';
import type { CollectionFormat } from './collection.ts';

export const SAVED_MAPS: CollectionFormat<NamedMap> = {
  prefix: 'map-',
  separator: ' ',
  parse: (text, name) => parseNamedMap(name, text),
};
