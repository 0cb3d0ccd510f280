import type { GameMap } from '../../../engine/maps/map.ts';
import { DRAFTS, type Draft } from '../../../play/editor/drafts.ts';
import type { MapLibrary } from '../../../play/editor/open-map.ts';
import { withMapReplaced } from '../../../play/links/link.ts';
import { Collection, type Entry } from '../../../play/storage/collection.ts';
import { settings, storage, stored } from '../../services/storage.ts';
import { ownMaps } from '../../services/stored/maps.ts';
import { unfinishedGames } from '../../services/stored/unfinished.ts';
import { lastChoice, rememberChoice } from '../../services/stored/web-storage.ts';

export const library: MapLibrary = { maps: ownMaps, drafts: new Collection(storage, DRAFTS) };

export const drafts = stored<readonly Entry<Draft>[]>(/^draft-/, [], () => library.drafts.list());

/** Rules carry a copy of their map, so those that had the old one are given the new. A game under way keeps its own. */
export function replaceChosenMap(old: GameMap, map: GameMap): void {
  const replace = (query: string): string => withMapReplaced(query, old, map);
  settings.change((chosen) => ({
    ...chosen,
    setups: Object.fromEntries(Object.entries(chosen.setups).map(([name, query]) => [name, replace(query)])),
  }));
  for (const page of ['play', 'battle']) {
    const query = lastChoice(page);
    if (query && !unfinishedGames(page).some((game) => game.query === query))
      rememberChoice(page, replace(query));
  }
}
