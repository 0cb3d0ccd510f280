import type { GameFlags } from '../../flags.ts';

export interface PlayFlags extends GameFlags {
  readonly record?: string;
  readonly rounds?: number;
}
