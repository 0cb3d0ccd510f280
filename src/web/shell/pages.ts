import type { ComponentType } from 'preact';
import type { PageProps } from '../services/router.ts';

export interface Page {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  /** Each page is a script of its own, fetched when it is first opened. */
  load(): Promise<{ default: ComponentType<PageProps> }>;
}

export const PAGES: readonly Page[] = [
  {
    id: 'play',
    title: 'Play',
    about: 'Snake alone, or watch a bot',
    load: () => import('../pages/play/page.tsx'),
  },
  {
    id: 'battle',
    title: 'Battle',
    about: 'Up to four friends and bots',
    load: () => import('../pages/battle/page.tsx'),
  },
  {
    id: 'maps',
    title: 'Maps',
    about: 'Pick a map, or draw your own',
    load: () => import('../pages/maps/page.tsx'),
  },
  {
    id: 'lab',
    title: 'Lab',
    about: 'Train a neural network to play',
    load: () => import('../pages/lab/page.tsx'),
  },
  {
    id: 'microbit',
    title: 'micro:bit',
    about: 'The game on 25 LEDs',
    load: () => import('../pages/microbit/page.tsx'),
  },
  {
    id: 'synth',
    title: 'Synth',
    about: 'The snake as a synthesizer module',
    load: () => import('../pages/synth/page.tsx'),
  },
  {
    id: 'handheld',
    title: 'Handheld',
    about: 'A pocket console with seven games',
    load: () => import('../pages/handheld/page.tsx'),
  },
  {
    id: 'replays',
    title: 'Replays',
    about: 'Your recent games',
    load: () => import('../pages/replays/page.tsx'),
  },
  {
    id: 'keep',
    title: 'Install & backup',
    about: 'Play offline, and keep your data safe',
    load: () => import('../pages/backup/page.tsx'),
  },
];
