/** Steps that the search for an escape looks ahead. */
export const DEFAULT_DEPTH = 10;
export const MAX_DEPTH = 100;
