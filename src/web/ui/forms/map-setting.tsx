import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { GameMap } from '../../../engine/maps/map.ts';
import { blurbOf, indexOfMap } from '../../../play/maps.ts';
import { SHIPPED_MAPS, savedMaps } from '../../services/maps.ts';
import { Setting } from './setting.tsx';

interface MapSettingProps {
  readonly map: GameMap | null;
  readonly onChange: (map: GameMap | null) => void;
}

export function MapSetting({ map, onChange }: MapSettingProps): JSX.Element {
  const saved = savedMaps.value;
  useEffect(() => void savedMaps.refresh(), []);
  const maps = useMemo(() => [...SHIPPED_MAPS, ...saved.map(({ value }) => value)], [saved]);
  const index = useMemo(() => (map ? indexOfMap(maps, map) : -1), [maps, map]);
  const help = (index >= 0 && blurbOf(maps[index])) || 'Walls and starts; a map sets the size';

  return (
    <Setting label="Map" help={help} isChanged={map !== null}>
      {(id) => (
        <select
          id={id}
          value={map ? index : 'none'}
          onChange={({ currentTarget }) => onChange(maps[+currentTarget.value]?.map ?? null)}
        >
          <option>none</option>
          {map && index < 0 && <option value={-1}>unnamed</option>}
          {maps.map(({ name }, value) => (
            <option key={`${name} ${value < SHIPPED_MAPS.length}`} value={value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Setting>
  );
}
