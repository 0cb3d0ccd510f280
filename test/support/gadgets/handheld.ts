import { vi } from 'vitest';
import { Canvas } from '../../../src/handheld/canvas.ts';

/** What a handheld game is handed, with no device. Every random choice takes its first option. */
export const gameContext = () => ({
  canvas: new Canvas(),
  held: new Set(),
  tilt: { x: 0, y: 0 },
  score: 0,
  random: () => 0,
  beep() {},
  end: vi.fn(),
});
