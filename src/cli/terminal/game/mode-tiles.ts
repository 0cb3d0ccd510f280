import type { Piece } from '../../../views/modes.ts';
import { COLOURS } from '../colours.ts';
import type { Tile } from './board.ts';

function tile(text: string, ink: number, mark: string, inverse = false): Tile {
  return { text, style: { ink, bold: true, inverse }, dot: ink, marks: [mark, mark] };
}

export const FOG_TILE: Tile = { text: '░░', style: { ink: COLOURS.fog }, dot: COLOURS.fog };

export const GLIMMER_TILE: Tile = tile('··', COLOURS.food, '·');

/** Where a body goes into a portal or comes out of one. */
export const MOUTH_TEXT = '@@';

export function pieceTile(piece: Piece): Tile {
  switch (piece.kind) {
    case 'poison':
      return tile('T!', COLOURS.poison, '!');
    case 'golden':
      // The digit counts down from 9.
      return tile(`*${Math.ceil(9 * piece.left)}`, COLOURS.gold, '*', true);
    case 'key':
      return tile('o¬', COLOURS.gold, 'k');
    case 'chest':
      return tile('??', COLOURS.brick, '?', true);
    case 'brick':
      return tile('##', COLOURS.brick, '#', true);
    case 'portal': {
      const name = piece.pair === 0 ? '@' : (piece.pair % 36).toString(36);
      const ink =
        piece.pair === 0 ? COLOURS.shield : COLOURS.seats[(piece.pair + 3) % COLOURS.seats.length].body;
      return tile(`@${name}`, ink, name);
    }
  }
}
