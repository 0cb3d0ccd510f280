import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { parseSetup } from '../../src/play/link.ts';
import { makeInvitation, parseInvitation, spokenCode } from '../../src/rooms/invitation.ts';
import { ROOT } from '../support/app.ts';
import {
  button,
  click,
  openSetup,
  PHONE,
  pressKeys,
  pressPad,
  reaches,
  secondTab,
  sees,
  useApp,
  visit,
  withGamepads,
} from '../support/pages/browser.ts';
import { comeIn, harmless, hosted, started, withNetworkAddress } from '../support/rooms/hosted.ts';
import { startProxy } from '../support/rooms/proxy.ts';
import { freePort, until } from '../support/rooms/rooms.ts';
import { describeWith } from '../support/tools.ts';

const opening = (setup) => `#/friends?${new URLSearchParams({ host: setup })}`;
const codeOf = (page) => spokenCode(parseInvitation(page.url()).code);
const seats = (page, text) =>
  expect.poll(() => page.getByRole('region', { name: 'Players' }).textContent()).toMatch(text);

async function addEasyBot(page) {
  await click(page, 'Add a bot');
  await click(page, /^Easy bot/);
}

describeWith('chromium', 'rooms in the browser', () => {
  const open = useApp();

  test('two friends play from a code over a slow line, through a reload and a cut, and both have the replay', async () => {
    const host = await open('#/battle?ruleset=battle&wrap=on&start-length=200&speed=4');
    await click(host, 'Play with friends');
    await sees(host, /Let friends on your Wi-Fi join|Only this computer can join/);
    expect(await host.locator('.qr').count()).toBe(0);
    await click(host, 'Players');
    await click(host, /^Remove /);
    await host.getByLabel('Your name').fill('<b>Ann</b>');

    const proxy = await startProxy(open.url(), { roundTrip: 150, jitter: 30 });
    onTestFinished(proxy.stop);
    const phone = await open(`${proxy.url}#/friends`, PHONE);
    const code = phone.getByLabel('Join a room');
    await code.fill('hello');
    await click(phone, 'Join');
    await sees(phone, 'six letters');
    await code.fill(codeOf(host).toLowerCase());
    await code.press('Enter');
    await comeIn(phone, '\u200b ');
    await sees(phone, 'Type a name');
    expect(await host.locator('.people li').count()).toBe(1);
    await comeIn(phone, 'Bo');
    await seats(phone, '<b>Ann</b> host');
    await click(phone, 'Rules');
    await sees(phone, 'Start length: 200');
    await phone.goBack();
    await click(phone, /^Ready/);
    await sees(host, /Bo ready, [1-9]\d\d ms/);
    await pressKeys(host, 'Escape');

    await button(host, /^Start/).dblclick();
    await reaches(phone, 'playing');
    await phone.reload();
    await reaches(phone, 'playing');
    proxy.isDark = true;
    await sees(host, 'away');
    await sees(phone, 'Connection lost');
    proxy.isDark = false;
    proxy.cut();
    await expect.poll(() => host.locator('.standings').innerText()).not.toContain('away');

    await pressKeys(host, 'Escape');
    await button(host, 'End it').waitFor();
    await host.goBack();
    await reaches(host, 'playing');
    await pressKeys(host, 'Escape');
    await click(host, 'End it');
    await phone.getByRole('status').getByText('<b>Ann</b> ended the round').waitFor();
    await sees(phone, 'The round was ended');
    await click(phone, 'Watch replay');
    await phone.waitForURL(/replays/);
    await phone.goBack();
    await sees(phone, 'The round was ended');
    await visit(host, 'replays');
    await sees(host, 'Battle + Wrap');
    await visit(host, 'friends');
    await sees(host, 'You are still in room');
    await click(host, 'Leave');
    await button(phone, /^Next round/).waitFor();
    await phone.getByRole('status').getByText('You are the host now').waitFor();
  });

  test("Battle's rounds and bots come along, another ruleset keeps the rest, and a guest sees what changed", async () => {
    const host = await open('#/battle?ruleset=battle&portals=on&vampire=on&speed=60');
    await openSetup(host, 'Map', 'Rooms', 'More rounds to win', 'More rounds to win', 'Done');
    await click(host, 'Play with friends');
    await sees(host, 'A room cannot have Speed 60');
    await seats(host, 'Normal bot');
    const phone = await comeIn(await open(host.url(), PHONE));
    await sees(phone, /Battle \+ Portals on Rooms\s+First to win 5 rounds/);
    await click(phone, /^Ready/);
    await click(host, 'Set up');
    await click(host, /^Arena/);
    await sees(host, 'Arena cannot have Vampire mode');
    await phone.locator('.notice', { hasText: 'Changed: Game Arena' }).waitFor();
    await sees(phone, /Portals.*Rooms[\s\S]*Are you ready/);
    await click(host, /^Battle/);
    await click(phone, 'Rules');
    await sees(phone, /First to win 5 rounds[\s\S]*Vampire/);
  });

  test('someone on a replay or in the editor is not away, and is back for the countdown with nothing lost', async () => {
    const { invitation, host } = await hosted(open.url(), harmless(5000));
    const phone = await comeIn(await open(makeInvitation(invitation), PHONE));
    const isAway = () => host.client.lobby.members[1].isAway;
    async function playRound() {
      expect(isAway()).toBe(false);
      host.client.send({ type: 'start' });
      await reaches(phone, 'countdown');
      await phone.locator('.standings').waitFor();
      expect(isAway()).toBe(false);
      await reaches(phone, 'playing');
      host.client.send({ type: 'stop' });
    }
    await seats(phone, 'Ann host');
    await playRound();
    host.client.choose(parseSetup(harmless(4000)));
    await phone.locator('.notice', { hasText: 'Changed: Step limit 4000' }).waitFor();
    await click(phone, 'Watch replay');
    await phone.locator('.room-result').waitFor({ state: 'detached' });
    await playRound();
    await click(phone, 'Watch replay');
    await phone.waitForURL(/replays/);
    await Promise.all([phone.waitForEvent('websocket'), phone.reload()]);
    await phone.locator('.screen').waitFor();
    await until(() => !isAway());
    await playRound();
    await visit(phone, 'maps');
    await click(phone, 'New map');
    await phone.getByLabel('Name').fill('Half done');
    await playRound();
    await phone.locator('.room-result').waitFor();
    await click(phone, 'Go back');
    expect(await phone.getByLabel('Name').inputValue()).toBe('Half done');

    await click(phone, 'Options');
    host.client.send({ type: 'start' });
    await until(isAway);
    await click(phone, 'Go to the room');
    await until(() => !isAway());
    host.client.leave();
    await sees(phone, 'host now');
  });

  test('a party screen that freezes, and one that closes, leave the phone with a board within seconds', async () => {
    const screen = await open(opening(harmless(5000)));
    await click(screen, 'Players');
    await screen.getByLabel('Party mode').click();
    await click(screen, 'Close');
    await addEasyBot(screen);
    const phone = await comeIn(await open(screen.url(), PHONE));
    await click(phone, /^Ready/);
    await click(screen, /^Start/);
    const hasBoard = () => phone.locator('.stage canvas').first().waitFor({ timeout: 5000 });
    await phone.locator('.controller').waitFor();
    const session = await screen.context().newCDPSession(screen);
    await session.send('Debugger.enable');
    await session.send('Debugger.pause');
    await hasBoard();
    await session.send('Debugger.resume');
    await phone.locator('.controller').waitFor();
    await screen.close();
    await hasBoard();
  });

  test('a room outlives its server and a reload, keeps its result on show meanwhile, and asks again to let friends in', async () => {
    const flags = ['--port', `${await freePort()}`, '--no-open'];
    const server = await started(...flags);
    const page = await open(`${server.url}#/friends`);
    await withNetworkAddress(page);
    await page.goto(server.url + opening(harmless(10)));
    await page.locator('.qr').waitFor();
    await addEasyBot(page);
    await click(page, /^Start/);
    await reaches(page, 'countdown');
    server.child.kill('SIGTERM');
    await sees(page, /(wins|A draw)[\s\S]*Connection lost/);
    await withNetworkAddress(page, false);
    const { child } = await started(...flags);
    await button(page, 'Let them join').waitFor();
    await page.getByRole('status').getByText('The server has restarted').waitFor();
    expect(await page.locator('.qr').count()).toBe(0);
    // The page is loaded before it can bring the room back.
    await page.route('**/rooms/**', (route) => route.abort());
    child.kill('SIGKILL');
    await once(child, 'exit');
    await started(...flags);
    await page.reload();
    await sees(page, 'Connection lost');
    await page.unrouteAll();
    await sees(page, /you, host[\s\S]*Easy bot[\s\S]*Next round/);
  });

  test('the host picks the network, a name is cut by grapheme, and a link outlasts its sentence', async () => {
    const page = await open('#/friends');
    const networks = [
      { name: 'Wi-Fi', host: '127.0.0.2' },
      { name: 'VPN', host: '127.0.0.3' },
    ];
    await page.route(/\/rooms(\/open\/.*)?\?/, (route) => {
      const [, host] = /open\/([\d.]+)/.exec(route.request().url()) ?? [];
      if (!host && route.request().method() === 'POST') return route.continue();
      return route.fulfill({
        json: { addresses: host ? [`http://${host}:7653/`] : [], canOpen: true, networks },
      });
    });
    const flag = '🏳\ufe0f\u200d🌈';
    await click(page, /^Play with friends/);
    await click(page, 'Players');
    await page.getByLabel('Your name').fill(flag.repeat(100));
    await seats(page, `${flag.repeat(16)} you`);
    await click(page, 'Close');
    const link = () => page.getByLabel('Link', { exact: true }).inputValue();
    expect(await page.locator('.room-code').count()).toBe(0);
    await sees(page, 'Code for other tabs');
    await click(page, 'Let them join');
    await page.locator('.qr').waitFor();
    await click(page, 'Share');
    expect(await link()).toContain('//127.0.0.2:');
    await page.getByLabel('The network that friends are on').selectOption('127.0.0.3');
    await expect.poll(link).toContain('//127.0.0.3:');
    await seats(await secondTab(page, `${page.url()}。快来`), `${flag.repeat(14)} 2 you`);
  });

  test('a second window is a second player, and a closed one gets its seat back', async () => {
    const first = await open(opening('ruleset=arena'));
    await seats(first, 'Player 1 you, host');
    const second = await secondTab(first, first.url());
    await seats(second, 'Player 2 you');
    await second.close();
    await seats(first, 'Player 2 away');
    await seats(await secondTab(first, first.url()), 'Player 2 you');
  });

  test('at a party a phone is a pad that buzzes and stays awake, and keys and a gamepad take seats', async () => {
    const screen = await open(`${opening('ruleset=arena&speed=8')}&party=1`, { before: withGamepads });
    await sees(screen, 'To play at this screen too');
    expect(await screen.getByRole('link').count()).toBe(0);
    await pressKeys(screen, 'KeyW');
    await pressPad(screen, 1, 12);
    const phone = await open(screen.url(), {
      ...PHONE,
      before: () => {
        window.calls = [];
        navigator.vibrate = () => window.calls.push('buzz');
        navigator.wakeLock.request = async () =>
          window.calls.push('awake') && Object.assign(new EventTarget(), { release() {} });
      },
    });
    await seats(await comeIn(phone), /W A S D.*Gamepad 2.*Bo you/);
    await withNetworkAddress(screen);
    await pressKeys(screen, 'Enter');
    await phone.locator('.controller').waitFor();
    expect(await phone.locator('canvas').count()).toBe(0);
    await button(phone, 'Go left').tap();
    await sees(screen, /wins|A draw/);
    await button(phone, /^Ready/).waitFor();
    const hasLost = !(await screen.locator('main').innerText()).includes('Bo wins');
    await sees(phone, hasLost ? /You (hit|ran|lost)/ : 'You win');
    expect(await screen.locator('.room-code strong').innerText()).toBe(codeOf(screen));
    expect([...new Set(await phone.evaluate(() => window.calls))]).toEqual(
      hasLost ? ['awake', 'buzz'] : ['awake'],
    );
  });

  test('a wrong code, a removal, another version and a server that is gone each have a way on', async () => {
    const server = await started();
    const { invitation, host } = await hosted(server.url, harmless(10));
    const page = await comeIn(await open(`${server.url}#/friends?room=BBBBBB`));
    await sees(page, 'There is no room with this code');
    await page.route(
      '**/rooms/*',
      (route) =>
        route.continue({
          url: route
            .request()
            .url()
            .replace(/protocol=\d+/, 'protocol=0'),
        }),
      { times: 1 },
    );
    await page.goto(makeInvitation(invitation));
    await sees(page, 'The server has a newer Serpentry');
    await click(page, 'Update');
    await until(() => host.client.lobby.members.length === 2);
    host.client.send({ type: 'remove', id: host.client.lobby.members[1].id });
    await sees(page, 'The host has removed you');
    await page.reload();
    await sees(page, 'The host has removed you');
    host.client.send({ type: 'allowRemoved' });
    await until(() => host.client.lobby.removed.length === 0);
    await click(page, 'Try again');
    await seats(await comeIn(page, 'Polite'), 'Polite you');
    await until(() => host.client.lobby.members.length === 2);
    host.client.send({ type: 'remove', id: host.client.lobby.members[1].id });
    await click(page, 'Open a new room');
    await sees(page, 'you, host');
    server.stop();
    await sees(page, 'Connection lost');
    await click(page, 'Leave');
    await sees(page, 'The server does not answer');
  });

  test('a static copy says that it needs a server, and uses one that allows it', async () => {
    const site = createServer(sirv(`${ROOT}dist/web`));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => site.close().closeAllConnections());
    const address = `http://127.0.0.1:${site.address().port}`;
    const server = await started('--allow-origin', address);
    const page = await open(`${address}/#/friends`);
    await sees(page, 'Rooms need a Serpentry server');
    const field = page.getByLabel('Use the rooms of another server');
    await field.fill(open.url());
    await click(page, 'Use');
    await sees(page, 'does not let this page use it');
    await field.fill(new URL(server.url).host);
    await click(page, 'Use');
    await click(page, /^Play with friends/);
    await sees(page, 'you, host');
    await page.reload();
    await seats(page, 'Player 1 you, host');
  });

  test('the Play page loads none of it', async () => {
    const page = await open('#/play');
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    const scripts = await Promise.all(loaded.map(async (url) => (await fetch(url)).text()));
    expect(scripts.join()).toContain('Game over');
    expect(scripts.join()).not.toMatch(/colyseus|WebSocket/i);
  });
});
