import * as http from 'node:http';
import * as https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { InputError } from '../../../base/errors.ts';
import { readBody } from '../../../server/body.ts';
import { explain } from '../../output.ts';

const MAX_ANSWER_KILOBYTES = 64;

/** The address of a bot's server, with its kept-alive connections. */
export class Endpoint {
  readonly #url: URL;
  readonly #protocol: typeof http | typeof https;
  readonly #options: http.RequestOptions;

  constructor(address: string) {
    this.#url = new URL(address);
    this.#protocol = this.#url.protocol === 'https:' ? https : http;
    const agent = new this.#protocol.Agent({ keepAlive: true });
    // Hand-written servers often end their lines loosely, and the official runner lets them.
    this.#options = { ...urlToHttpOptions(this.#url), agent, insecureHTTPParser: true };
  }

  get(timeout: number): Promise<string> {
    return this.#exchange({ path: this.#url.pathname + this.#url.search }, timeout);
  }

  post(route: 'start' | 'move' | 'end', json: string, timeout: number): Promise<string> {
    const path = `${this.#url.pathname.replace(/\/+$/, '')}/${route}${this.#url.search}`;
    const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(json) };
    return this.#exchange({ method: 'POST', path, headers }, timeout, json);
  }

  /** The body of a 200. Anything else is an `InputError` that says what the server did. */
  #exchange(options: http.RequestOptions, timeout: number, body?: string): Promise<string> {
    return new Promise((resolve, reject) => {
      let request: http.ClientRequest;
      let state: 'waiting' | 'reading' | 'failed' = 'waiting';
      const timer = setTimeout(() => {
        fail(`it ${state === 'reading' ? 'did not finish its answer' : 'did not answer'} in ${timeout} ms`);
      }, timeout);

      function fail(what: string): void {
        state = 'failed';
        clearTimeout(timer);
        request.destroy();
        reject(new InputError(what));
      }

      async function read(response: http.IncomingMessage): Promise<void> {
        state = 'reading';
        const { statusCode = 0 } = response;
        if (statusCode !== 200) return fail(describeStatus(statusCode));
        const text = await readBody(response, 1024 * MAX_ANSWER_KILOBYTES);
        if (text === undefined) return fail(`its answer went on past ${MAX_ANSWER_KILOBYTES} KB`);
        clearTimeout(timer);
        resolve(text);
      }

      const send = (): void => {
        request = this.#protocol.request({ ...this.#options, ...options }, (response) => {
          read(response).catch((error) => fail(describeBreak(error)));
        });
        request.on('error', (error) => {
          // A server may close an idle connection just as it is used again.
          if (state === 'waiting' && request.reusedSocket) send();
          else fail(describeBreak(error));
        });
        request.end(body);
      };
      send();
    });
  }
}

function describeStatus(status: number): string {
  const isRedirect = status >= 300 && status < 400;
  return `it answered with ${isRedirect ? `a redirect (status ${status})` : `status ${status}`}, not 200`;
}

function describeBreak(error: NodeJS.ErrnoException): string {
  if (error.code === 'ECONNRESET' || error.code === 'EPIPE')
    return 'it closed the connection without a whole answer';
  if (error.code?.startsWith('HPE_')) return 'it answered with something other than HTTP';
  // A name with several addresses fails once for each.
  return `it could not be reached: ${explain(error instanceof AggregateError ? error.errors[0] : error)}`;
}
