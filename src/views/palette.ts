/** The colours of a board and what is on it. */
export interface Palette {
  readonly board: string;
  /** Every other cell. */
  readonly chequer: string;
  readonly wall: string;
  readonly shield: string;
  readonly food: string;
  /** A battle's prize, which must not look like any seat. */
  readonly prize: string;
  readonly solo: string;
  readonly seats: readonly string[];
  readonly slime: string;
  /** Text and marks on the board. */
  readonly ink: string;
}

export const DARK: Palette = {
  board: '#141a24',
  chequer: '#18202c',
  wall: '#4a586f',
  shield: '#6fd3ff',
  food: '#ff6b5e',
  prize: '#bfe9ff',
  solo: '#5fdc8b',
  seats: ['#ee6fe0', '#5fdc8b', '#ff6459', '#ffd84d'],
  slime: '#8d97a8',
  ink: '#eef2f7',
};

export const LIGHT: Palette = {
  board: '#fdfdfa',
  chequer: '#f1f3ec',
  wall: '#76839a',
  shield: '#0a8fd0',
  food: '#e23d30',
  prize: '#1467b3',
  solo: '#1fa055',
  seats: ['#c233b3', '#1fa055', '#e0372c', '#d49b00'],
  slime: '#6d7686',
  ink: '#18202c',
};

/** What tells the seats apart without their colours. */
export const SEAT_PATTERNS = ['dots', 'plain', 'bands', 'stripe'] as const;
