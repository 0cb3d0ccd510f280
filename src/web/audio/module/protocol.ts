export const PROCESSOR_NAME = 'serpentry-snake';
export const WAM_ID = 'org.serpentry.snake';

export interface ProcessorSettings {
  readonly seed: number;
  /** With the rack, the outputs are the speakers and the scope. Without, they are the six signals. */
  readonly hasRack: boolean;
}
