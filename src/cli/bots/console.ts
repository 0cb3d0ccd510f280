import { Console } from 'node:console';
import { Writable } from 'node:stream';

/** Sends whatever bots log to `write`, so that it stays out of results and off the board. */
export function divertConsole(write: (text: string) => void): void {
  const stream = new Writable({
    decodeStrings: false,
    write(text, _, done) {
      write(text);
      done();
    },
  });
  globalThis.console = new Console(stream);
}
