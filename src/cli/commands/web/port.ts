/** A browser keeps scores and settings for each port apart, so the default never changes. */
export const DEFAULT_PORT = 7653;
