import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

/** WebDriver's codes for keys that are not characters. */
const KEYS = {
  Enter: '\uE006',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

/** The driver cannot choose a port and say which. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

/** The part of a page that Playwright and Puppeteer have in common, over WebDriver. */
function pageOf(session) {
  const post = (path, body = {}) => send('POST', `${session}/${path}`, body);
  return {
    goto: (url) => post('url', { url }),
    reload: () => post('refresh'),
    evaluate: (work, ...args) => post('execute/sync', { script: `return (${work})(...arguments)`, args }),
    keyboard: {
      press(key) {
        const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[key] ?? key }));
        return post('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
      },
    },
  };
}

/** Debian's WebKitGTK. It has no headless mode, so it gets a display of its own. It has one page. */
export async function launchWebKit() {
  const home = mkdtempSync(join(tmpdir(), 'serpentry-webkit-'));
  const children = [];
  function start(program, words, options) {
    const child = spawn(program, words, { stdio: 'ignore', ...options });
    children.push({ child, exit: once(child, 'exit') });
    return child;
  }
  /** The browser ends with its display. Asking the driver would wait behind a command that has hung. */
  async function close() {
    for (const { child } of children) child.kill();
    await Promise.all(children.map(({ exit }) => exit));
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    const screen = start('Xvfb', '-displayfd 1 -nolisten tcp -screen 0 1400x1000x24'.split(' '), {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [display] = await once(screen.stdout, 'data');
    const port = await freePort();
    start('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
      env: {
        PATH: process.env.PATH,
        HOME: home,
        DISPLAY: `:${Number(String(display))}`,
        // Otherwise GTK starts a message bus, which outlives it.
        DBUS_SESSION_BUS_ADDRESS: 'disabled:',
        NO_AT_BRIDGE: '1',
        // With no graphics card, plain drawing is much quicker than emulated OpenGL.
        WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      },
    });
    const driver = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => send('GET', `${driver}/status`), 60_000);
    const { sessionId } = await send('POST', `${driver}/session`, { capabilities: {} });
    return { newPage: async () => pageOf(`${driver}/session/${sessionId}`), close };
  } catch (error) {
    await close();
    throw error;
  }
}
