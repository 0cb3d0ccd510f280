import type { Network } from '../network/network.ts';

/** A trainer between two updates or generations, with nothing left out. */
export interface TrainerState {
  readonly count: number;
  readonly random: number;
  /** What the numbers mean is up to the trainer. */
  readonly numbers: readonly number[];
  readonly bytes: Uint8Array;
}

/** A way of making a network better. */
export interface Trainer {
  /** Updates or generations made. */
  readonly count: number;
  /** How many of them go between two validations. */
  readonly stride: number;
  readonly hasDiverged: boolean;
  /** Does a little work, never past count `until`. What is stopped half done is as if never begun. */
  advance(until: number, isStopping: () => boolean): Promise<void> | void;
  network(): Network;
  save(): TrainerState;
  /** Tells whether the state was one that this trainer could have saved. */
  restore(state: TrainerState): boolean;
}
