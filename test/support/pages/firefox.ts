import { once } from 'node:events';
import { createServer } from 'node:net';
import puppeteer from 'puppeteer-core';
import which from 'which';

/** Besides what Puppeteer turns off, which covers updates, Safe Browsing and reports. */
const NO_BACKGROUND_TRAFFIC = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.topsites.contile.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'telemetry.fog.test.localhost_port': -1,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
};

/** Debian's Firefox, with a new profile. */
export async function launchFirefox() {
  // Some traffic has no switch. This proxy hangs up on it, and loopback addresses never use a proxy.
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { address, port } = proxy.address();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: which.sync('firefox-esr'),
    timeout: 120_000,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      ...NO_BACKGROUND_TRAFFIC,
      'network.proxy.type': 1,
      'network.proxy.http': address,
      'network.proxy.http_port': port,
      'network.proxy.ssl': address,
      'network.proxy.ssl_port': port,
      'network.proxy.allow_bypass': false,
      'network.proxy.failover_direct': false,
    },
  });
  return {
    newPage: () => browser.newPage(),
    close: () => browser.close().finally(() => proxy.close()),
  };
}
