import type { Piece } from './modes.ts';
import type { Palette } from './palette.ts';

export const SPRITE_SIDE = 9;

/** The colour that each character in a sprite stands for. */
export const SPRITE_INKS: Readonly<Record<string, Exclude<keyof Palette, 'seats'> | undefined>> = {
  p: 'poison',
  g: 'gold',
  b: 'brick',
  s: 'shield',
  w: 'ink',
  k: 'board',
};

/** The modes' pieces as pixels, row by row. */
export const SPRITES: Readonly<Record<Piece['kind'], readonly string[]>> = {
  poison: rows('..ppppp.. .pppwppp. ppwpppwpp ppppppppp ppppppppp ...www... ...www... ...www...'),
  golden: rows('....g.... ...ggg... ggggggggg .ggggggg. ..ggggg.. .ggg.ggg. .g.....g.'),
  key: rows('......... ......... .gg...... g..g..... g..gggggg g..g..g.g .gg...g.g'),
  chest: rows('..bbbbb.. .bbbbbbb. bbbbbbbbb kkkgggkkk bbbgkgbbb bbbgggbbb bbbbbbbbb bbbbbbbbb'),
  brick: rows('bbbbkbbbb bbbbkbbbb kkkkkkkkk bbkbbbkbb bbkbbbkbb kkkkkkkkk bbbbkbbbb bbbbkbbbb'),
  portal: rows('..sssss.. .s.....s. s.......s s.......s s.......s s.......s s.......s .s.....s. ..sssss..'),
};

function rows(text: string): string[] {
  return text.split(' ');
}
