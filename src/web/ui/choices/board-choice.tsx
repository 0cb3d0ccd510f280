import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { createGame } from '../../../engine/core/game.ts';
import { generateMap } from '../../../engine/maps/generate.ts';
import { emptyMap } from '../../../engine/maps/map.ts';
import type { Rules } from '../../../engine/rules/rules.ts';
import { describeBlend } from '../../../play/choices/modes.ts';
import type { Setup } from '../../../play/setup.ts';
import { Thumbnail } from '../../board/thumbnail.tsx';
import { Button } from '../button.tsx';
import { MapSetting } from '../forms/map-setting.tsx';
import { ModesDialog } from './modes-dialog.tsx';

/** A battle's modes and map. */
export function BoardChoice({
  setup,
  onChange,
}: {
  setup: Setup;
  onChange: (setup: Setup) => void;
}): JSX.Element {
  const [isModesOpen, setModesOpen] = useState(false);
  return (
    <>
      <div class="row unbroken">
        <Button onClick={() => setModesOpen(true)}>Modes</Button>
        <p class="quiet grow">{describeBlend(setup.rules) || 'Portals, fog, poison and more'}</p>
      </div>
      <MapSetting setup={setup} onChange={onChange} />
      {isModesOpen && <ModesDialog setup={setup} onChange={onChange} onClose={() => setModesOpen(false)} />}
    </>
  );
}

export function BoardPreview({ rules, seed }: { rules: Rules; seed: number | null }): JSX.Element {
  const preview = useMemo(
    () =>
      rules.map ??
      (rules.density > 0 ? generateMap(rules.size, rules.density, seed ?? 0) : emptyMap(rules.size)),
    [rules, seed],
  );
  // Stacked starts are not a battle's corners. Without a seed these are one way in which they may fall.
  const starts = useMemo(
    () =>
      rules.start === 'stacked'
        ? createGame(rules, seed ?? 0).position.snakes.map(({ head }) => head)
        : undefined,
    [rules, seed],
  );

  return <Thumbnail map={preview} starts={starts} />;
}
