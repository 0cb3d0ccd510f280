// Who a request is from.
import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';

export interface Trust {
  /** Whether requests come through one proxy, which adds the client's address to `X-Forwarded-For`. */
  readonly trustsProxy: boolean;
  /** Besides the server's own. `*` is any. */
  readonly origins: readonly string[];
}

/** What limits are counted by. A home has a whole /64 of IPv6, so that is one address. */
export function addressOf({ headers, socket }: IncomingMessage, { trustsProxy }: Trust): string {
  const forwarded = trustsProxy ? `${headers['x-forwarded-for']}`.split(',').at(-1)?.trim() : undefined;
  const text = [forwarded, socket.remoteAddress].find((candidate) => candidate && ipaddr.isValid(candidate));
  if (!text) return '';
  const address = ipaddr.process(text);
  return address.toByteArray().slice(0, 8).join('.');
}

/** Programs send no origin. Pages do, and must be the server's own or allowed. */
export function isAllowed(request: IncomingMessage, { trustsProxy, origins }: Trust): boolean {
  const { origin, host } = request.headers;
  if (origin === undefined || origins.includes(origin) || origins.includes('*')) return true;
  if (!URL.canParse(origin) || new URL(origin).host !== host) return false;
  // A site can point its own name at 127.0.0.1, and would then pass for the server's page.
  return trustsProxy || !isLoopback(request.socket.localAddress) || namesLoopback(host);
}

/** Whether it is from the owner's own computer, and not passed on. */
export function isFromOwner({ headers, socket }: IncomingMessage, { trustsProxy }: Trust): boolean {
  const isDirect = !trustsProxy && headers['x-forwarded-for'] === undefined;
  const isOwnPage = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  return isDirect && isOwnPage && isLoopback(socket.remoteAddress) && namesLoopback(headers.host);
}

function isLoopback(address = ''): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback';
}

function namesLoopback(host = ''): boolean {
  const name = host.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
  return /(^|\.)localhost$/.test(name) || name === '0.0.0.0' || isLoopback(name);
}
