import { SingleBar } from 'cli-progress';

/** Work that ends sooner than this shows no bar at all. */
const QUIET_MS = 1000;

export interface Progress {
  /** Takes the share done, from 0 to 1. */
  report(share: number): void;
  stop(): void;
}

/** A bar on standard error, or a line every few seconds where that is not a terminal. */
export function startProgress(label: string): Progress {
  const isTerminal = process.stderr.isTTY;
  const bar = new SingleBar({
    format: `${label} {bar} {percentage}%, {left} s left`,
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    linewrap: true,
    clearOnComplete: true,
    noTTYOutput: true,
    fps: isTerminal ? 10 : 0.5,
  });
  const started = performance.now();
  let nextReport = QUIET_MS;
  return {
    report(share) {
      const elapsed = performance.now() - started;
      if (elapsed < nextReport) return;
      nextReport = elapsed + (isTerminal ? 100 : 2000);
      const payload = { left: Math.ceil((elapsed * (1 - share)) / share / 1000) };
      if (bar.isActive) bar.update(share, payload);
      else bar.start(1, share, payload);
    },
    stop: () => bar.stop(),
  };
}
