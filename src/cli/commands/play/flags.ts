import type { LayoutChoice } from '../../../play/input/layouts.ts';
import type { DailyFlags } from '../../flags/daily.ts';

export interface PlayFlags extends DailyFlags {
  readonly record?: string;
  readonly rounds?: number;
  readonly layout?: LayoutChoice;
  readonly steerKeys?: string;
  readonly level?: string | true;
  readonly solution?: true;
}
