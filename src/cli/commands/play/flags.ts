import type { LayoutChoice } from '../../../play/storage/keyboard.ts';
import type { GameFlags } from '../../flags.ts';

export interface PlayFlags extends GameFlags {
  readonly record?: string;
  readonly rounds?: number;
  readonly layout?: LayoutChoice;
  readonly steerKeys?: string;
}
