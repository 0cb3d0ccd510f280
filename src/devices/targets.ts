/** What a model can be exported as. */
export const EXPORT_TARGETS = {
  tflite: 'A LiteRT (TensorFlow Lite) model',
  header: 'That model as a C header, for TensorFlow Lite Micro',
  c: 'The network and its senses as one C99 file, with no runtime',
  badge: 'The whole badge firmware, ready to build',
} as const;

export type ExportTarget = keyof typeof EXPORT_TARGETS;

export const EXPORT_TARGET_NAMES = Object.keys(EXPORT_TARGETS) as ExportTarget[];

export const REFIT_NOTE =
  'Its decisions were too close for int8, so a network was first fitted to them with a margin.';
