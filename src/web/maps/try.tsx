import type { JSX } from 'preact';
import type { GameMap } from '../../engine/map.ts';
import type { RulesetName } from '../../engine/rulesets.ts';
import { rememberedSetup } from '../../play/settings.ts';
import { withMap } from '../../play/setup.ts';
import { followLink } from '../services/links.ts';
import { settings } from '../services/store.ts';
import { warnOf } from '../shell/toasts.tsx';
import { Button } from '../ui/button.tsx';

/** Plays a map now, under the rules that the person last used. */
export function TryButtons({ map }: { map: GameMap }): JSX.Element {
  function play(ruleset: RulesetName): void {
    try {
      followLink({ setup: withMap(rememberedSetup(settings.value, ruleset), map), seed: null });
    } catch (error) {
      warnOf(error);
    }
  }

  return (
    <>
      <Button onClick={() => play('classic')}>Play</Button>
      <Button onClick={() => play('battle')}>Battle</Button>
    </>
  );
}
