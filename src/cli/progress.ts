import { Presets, SingleBar } from 'cli-progress';

export interface Progress {
  /** Takes the share done, from 0 to 1, and anything else worth showing. */
  report(share: number, note?: string): void;
  stop(): void;
}

/**
 * A bar on standard error, or a line every few seconds where that is not a terminal. Work that ends within
 * `quietMs` shows nothing.
 */
export function startProgress(label: string, quietMs = 1000): Progress {
  const { isTTY } = process.stderr;
  const bar = new SingleBar(
    { format: `${label} {bar} {status}`, barsize: 14, linewrap: true, clearOnComplete: true },
    Presets.shades_classic,
  );
  const started = performance.now();
  let nextReport = isTTY ? quietMs : Math.max(quietMs, 1000);
  return {
    report(share, note) {
      const elapsed = performance.now() - started;
      if (elapsed < nextReport || share <= 0) return;
      nextReport = elapsed + (isTTY ? 90 : 2000);
      const left = Math.ceil((elapsed * (1 - share)) / share / 1000);
      const status = [`${Math.floor(100 * share)}%`, `${left} s left`, note].filter(Boolean).join(', ');
      if (!isTTY) process.stderr.write(`${label}: ${status}\n`);
      else if (bar.isActive) bar.update(share, { status });
      else bar.start(1, share, { status });
    },
    stop: () => bar.stop(),
  };
}
