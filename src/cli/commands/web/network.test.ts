import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { LocalNetwork } from './network.ts';

// Only Linux has this second loopback address, which stands for a network's.
test.runIf(process.platform === 'linux').each([true, false])(
  'others are let in only if that is allowed: %s',
  async (mayOpen) => {
    const server = createServer((_, response) => response.end('in'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const network = new LocalNetwork(server, mayOpen, () => ['127.0.0.2']);
    const url = `http://127.0.0.2:${server.address().port}/`;
    const ask = () =>
      fetch(url).then(
        (response) => response.text(),
        () => 'out',
      );

    expect([network.info(), await ask()]).toEqual([{ addresses: [], canOpen: mayOpen }, 'out']);
    await Promise.all([network.letOthersIn(), network.letOthersIn()]);
    expect([network.info().addresses, await ask()]).toEqual(mayOpen ? [[url], 'in'] : [[], 'out']);
  },
);
