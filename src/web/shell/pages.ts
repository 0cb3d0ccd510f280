import type { ComponentType } from 'preact';

export interface PageProps {
  /** What follows the `?` in the address. A page is made afresh whenever the address changes. */
  readonly query: string;
}

export interface Page {
  readonly id: string;
  readonly title: string;
  /** Each page is a script of its own, fetched when it is first opened. */
  load(): Promise<{ default: ComponentType<PageProps> }>;
}

export const PAGES: readonly Page[] = [
  { id: 'play', title: 'Play', load: () => import('../play/page.tsx') },
  { id: 'battle', title: 'Battle', load: () => import('../battle/page.tsx') },
  { id: 'maps', title: 'Maps', load: () => import('../maps/page.tsx') },
  { id: 'lab', title: 'Lab', load: () => import('../lab/page.tsx') },
  { id: 'microbit', title: 'micro:bit', load: () => import('../microbit/page.tsx') },
  { id: 'synth', title: 'Synth', load: () => import('../synth/page.tsx') },
  { id: 'handheld', title: 'Handheld', load: () => import('../handheld/page.tsx') },
  { id: 'replays', title: 'Replays', load: () => import('../replays/page.tsx') },
];
