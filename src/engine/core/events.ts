/** What happened to a snake in the last step, as bits of `snake.events`, so that a step allocates nothing. */
export const Events = {
  /** The head entered a new cell. */
  moved: 1,
  /** Its player changed its heading. */
  turned: 2,
  ate: 4,
  /** It faced something solid, whatever came of that. */
  blocked: 8,
  /** It lost a life. If it has another, it is back at its start. */
  died: 16,
  won: 32,
  /** Another snake's prize made its head and tail change places. */
  turnedOver: 64,
} as const;

/** What a prize holds, as bits of `prize.bonuses`. */
export const Bonuses = {
  doubleHead: 1,
  turnOver: 2,
  immortality: 4,
} as const;
