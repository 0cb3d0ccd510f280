import type { Field } from '../../base/field.ts';

export const MIN_SIDE = 4;
export const MAX_SIDE = 256;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const SIZE_FIELD: Field<Size> = {
  control: { kind: 'size' },
  range: `a width and height from ${MIN_SIDE}x${MIN_SIDE} to ${MAX_SIDE}x${MAX_SIDE}`,
  parse(text) {
    const sides = /^(\d+) *[x×] *(\d+)$/i.exec(text)?.slice(1).map(Number);
    if (!sides?.every((side) => side >= MIN_SIDE && side <= MAX_SIDE)) return undefined;
    return { width: sides[0], height: sides[1] };
  },
  format: ({ width, height }) => `${width}x${height}`,
};
