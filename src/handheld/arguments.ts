import { checkArgument, checkFunction, checkObject, checkText, isNumeric } from '../base/arguments.ts';
import { anyOf } from '../base/errors.ts';
import { type GameDefinition, KEYS, type Key } from './game.ts';

export function checkKey(name: string, key: Key): void {
  checkArgument(KEYS.includes(key), name, anyOf(KEYS), key);
}

/** Beyond the safe integers, adding a tick to a time would leave it as it was, for ever. */
export function checkNumber(name: string, value: number): void {
  checkArgument(isNumeric(value) && Math.abs(value) < 2 ** 53, name, 'a number within ±2^53', value);
}

export function checkGames(name: string, games: readonly GameDefinition[]): void {
  checkArgument(Array.isArray(games), name, 'an array of game definitions', games);
  for (const [index, game] of games.entries()) {
    checkObject(`${name}[${index}]`, game);
    checkText(`${name}[${index}].label`, game.label);
    checkFunction(`${name}[${index}].create`, game.create);
  }
}
