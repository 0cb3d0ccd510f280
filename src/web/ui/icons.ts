/** Line drawings on a 24 by 24 grid, as SVG paths. Pages and the board's canvas both stroke them. */
export const ICONS = {
  play: 'M7 5l12 7-12 7z',
  pause: 'M8 5v14M16 5v14',
  first: 'M6 5v14M18 5l-8 7 8 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  up: 'M5 15l7-7 7 7',
  down: 'M5 9l7 7 7-7',
  left: 'M15 5l-7 7 7 7',
  right: 'M9 5l7 7-7 7',
  turnLeft: 'M9 4L4 9l5 5M4 9h9a6 6 0 0 1 6 6v5',
  turnRight: 'M15 4l5 5-5 5M20 9h-9a6 6 0 0 0-6 6v5',
  close: 'M6 6l12 12M18 6L6 18',
  plus: 'M12 5v14M5 12h14',
  sound: 'M4 9h3l5-4v14l-5-4H4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12',
  muted: 'M4 9h3l5-4v14l-5-4H4zM16 9l5 6M21 9l-5 6',
  rules: 'M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6',
  keys: 'M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14h8',
  link: 'M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1',
  fullScreen: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  open: 'M3 6h6l2 3h10v10H3z',
  film: 'M4 5h16v14H4zM10 9l5 3-5 3z',
  doubleHead: 'M4 12h16M9 7l-5 5 5 5M15 7l5 5-5 5',
  turnOver: 'M9 4L4 9l5 5M4 9h10a5 5 0 0 1 0 10h-3',
  immortality: 'M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z',
} as const;

export type IconName = keyof typeof ICONS;
