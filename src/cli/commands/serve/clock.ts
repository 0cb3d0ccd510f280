/** Milliseconds that every thread counts alike. */
export function clock(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}
