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
  /** A meal, its own or another snake's, made its head and tail change places. */
  turnedOver: 64,
  /** Its head came out of a portal, so that there is a gap behind it. */
  teleported: 128,
  /** It fetched a key. */
  unlocked: 256,
  poisoned: 512,
  /** What it ate was golden. */
  golden: 1024,
} as const;

/** What a prize holds, as bits of `prize.bonuses`. */
export const Bonuses = {
  doubleHead: 1,
  turnOver: 2,
  immortality: 4,
} as const;
