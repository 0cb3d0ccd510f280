/** The board's colours, as near as a terminal's 256 come. */
export const COLOURS = {
  board: 233,
  chequer: 234,
  wall: 60,
  shield: 81,
  food: 203,
  prize: 195,
  bonus: 45,
  cursor: 255,
  erasing: 33,
  warning: 214,
  solo: { body: 35, head: 121 },
  seats: [
    { body: 164, head: 219 },
    { body: 35, head: 121 },
    { body: 160, head: 217 },
    { body: 178, head: 229 },
  ],
  /** From a trace of slime to a fresh trail. */
  slime: [236, 238, 240, 242],
} as const;
