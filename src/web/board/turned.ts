import { createContext } from 'preact';

/** Whether the board within is drawn a quarter turn to the left, so that the game's right is the screen's up. */
export const Turned = createContext(false);
