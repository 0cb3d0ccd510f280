import type { GameMap } from '../../../engine/maps/map.ts';
import type { RulesetName } from '../../../engine/rules/rulesets.ts';
import { withMap } from '../../../play/setup.ts';
import { rememberedSetup } from '../../../play/storage/documents/settings.ts';
import { followLink } from '../../services/links.ts';
import { settings } from '../../services/storage.ts';
import { warnOf } from '../../services/toasts.ts';

/** Plays a map now, under the rules that the person last used. */
export function tryMap(map: GameMap, ruleset: RulesetName): void {
  try {
    followLink({ setup: withMap(rememberedSetup(settings.value, ruleset), map), seed: null });
  } catch (error) {
    warnOf(error);
  }
}
