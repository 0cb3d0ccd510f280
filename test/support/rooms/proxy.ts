import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Line {
  /** There and back, in milliseconds. */
  readonly roundTrip?: number;
  /** How far a round trip may be from that, either way. */
  readonly jitter?: number;
}

export interface Proxy {
  readonly url: string;
  /** What has gone to clients, in bytes and in writes. */
  readonly received: { bytes: number; packets: number };
  /** Breaks every connection. */
  cut(): void;
  /** While it is so, nothing gets through and no connection closes, as in a tunnel. */
  isDark: boolean;
  stop(): void;
}

/** A bad network in front of a server on loopback. As in TCP, nothing overtakes. */
export async function startProxy(target: string, { roundTrip = 0, jitter = 0 }: Line = {}): Promise<Proxy> {
  const sockets = new Set<Socket>();

  function pass(from: Socket, to: Socket, count?: Proxy['received']): void {
    const queue: { at: number; deliver(): void }[] = [];
    const flush = (): void => {
      while (queue.length > 0 && queue[0].at <= performance.now()) queue.shift()?.deliver();
      if (queue.length > 0) setTimeout(flush, queue[0].at - performance.now());
    };
    const later = (deliver: () => void): void => {
      const at = performance.now() + (roundTrip + jitter * (2 * Math.random() - 1)) / 2;
      if (!proxy.isDark && queue.push({ at, deliver }) === 1) flush();
    };
    sockets.add(from.setNoDelay());
    from.on('error', () => {});
    from.on('data', (data) => {
      later(() => to.write(data));
      if (count) Object.assign(count, { bytes: count.bytes + data.length, packets: count.packets + 1 });
    });
    from.on('close', () => {
      sockets.delete(from);
      later(() => to.end());
    });
  }

  const server = createServer((client) => {
    const upstream = connect(+new URL(target).port, '127.0.0.1');
    pass(client, upstream);
    pass(upstream, client, proxy.received);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy: Proxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    received: { bytes: 0, packets: 0 },
    isDark: false,
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    stop() {
      server.close();
      proxy.cut();
    },
  };
  return proxy;
}
