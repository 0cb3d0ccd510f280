import { InputError, within } from '../../base/errors.ts';
import { parseField } from '../../base/field.ts';
import { SIZE_FIELD } from '../../engine/board/size.ts';
import { type GameMap, makeMap, parseMap } from '../../engine/maps/map.ts';

/** A map file's symbols, and the letters that stand for them in a link, where digits are counts. */
const SYMBOLS = '.#1234';
const LETTERS = 'fwabcd';

/** A whole map in one word: its size, then its cells as runs. `8x4_9f3w20f` has a wall of three. */
export function makeMapCode(map: GameMap): string {
  const cells = makeMap(map).split('\n').slice(1).join('');
  const runs = cells.replace(
    /(.)\1*/g,
    (run, symbol) => `${run.length > 1 ? run.length : ''}${LETTERS[SYMBOLS.indexOf(symbol)]}`,
  );
  return `${SIZE_FIELD.format(map)}_${runs}`;
}

export function parseMapCode(code: string): GameMap {
  const [size, runs = ''] = code.split('_');
  const { width, height } = parseField(SIZE_FIELD, "the map's size", size);
  const damaged = new InputError('the map is damaged or cut short');
  let cells = '';
  let read = size.length + 1;
  for (const [run, count, letter] of runs.matchAll(/(\d{0,5})([fwa-d])/gy)) {
    cells += SYMBOLS[LETTERS.indexOf(letter)].repeat(+count || 1);
    read += run.length;
    if (cells.length > width * height) throw damaged;
  }
  if (cells.length < width * height || read !== code.length) throw damaged;
  return within('the map', () => parseMap(cells.replace(new RegExp(`.{${width}}`, 'g'), '$&\n')));
}
