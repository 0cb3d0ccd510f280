import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import midi from 'midi-file';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { renderSignals } from '../../src/web/audio/module/index.ts';
import { ROOT } from '../support/app.ts';
import { expectRefusal, fixture, fixturePath, json, scratch, serpentry } from '../support/cli/command.ts';
import { examplesIn } from '../support/docs.ts';
import {
  button,
  click,
  downloaded,
  dropFile,
  PHONE,
  pressKeys,
  sees,
  useApp,
  visit,
} from '../support/pages/browser.ts';
import { describeWith } from '../support/tools.ts';

describeWith('sox', 'serpentry synth', () => {
  test('sox reads the six signals and the mix', () => {
    const cwd = scratch();
    const sox = (line) => execSync(`sox ${line}`, { cwd, maxBuffer: 2 ** 26, stdio: 'pipe' });
    serpentry(
      `synth --seed 4 --seconds 7.77 --rate 44100 --bot greedy --wav a.wav --mix b.wav --patch ${fixturePath('patch-1.json')}`,
      cwd,
    );
    expect(`${sox('--i a.wav')}`).toMatch(/Channels +: 6.*44100.*342657 samples.*32-bit Floating/s);
    expect(`${sox('--i b.wav')}`).toMatch(/Channels +: 2.*342657 samples/s);
    const read = new Float32Array(Uint8Array.from(sox('a.wav -t f32 -')).buffer);
    for (const [channel, samples] of Object.values(
      renderSignals({ seed: 4, seconds: 7.77, rate: 44_100, tick: 100 }),
    ).entries()) {
      expect(samples.some(Boolean) || channel === 1).toBe(true);
      expect(samples.findIndex((sample, at) => !(Math.abs(sample - read[6 * at + channel]) <= 1e-6))).toBe(
        -1,
      );
    }
    expect(readdirSync(cwd)).toEqual(['a.wav', 'b.wav']);
  });
});

test('the MIDI file and the GIF follow the game that run plays', () => {
  const folder = scratch();
  const [{ steps, snakes }] = json('run nibbles --bots greedy --seed 9 --json').games;
  serpentry(`synth --seed 9 --seconds ${(steps * 0.08 + 0.04).toFixed(2)} --midi a.mid`, folder);
  const [track] = midi.parseMidi(readFileSync(join(folder, 'a.mid'))).tracks;
  const played = (note) =>
    track.filter(({ type, noteNumber }) => type === 'noteOn' && noteNumber === note).length;
  expect([played(36), played(38), track[0].microsecondsPerBeat]).toEqual([snakes[0].score, 1, 320_000]);
  serpentry('synth --seconds 2 --gif a.gif', folder);
  const gif = new GifReader(readFileSync(join(folder, 'a.gif')));
  expect([gif.width, gif.height, gif.numFrames(), gif.frameInfo(3).delay]).toEqual([320, 200, 25, 8]);
});

test.each([
  ['', 1],
  [`--patch ${fixturePath('patch-1.json')}`, 1],
  [`--patch ${fixturePath('patch-2.json')}`, 10],
  [`--patch ${fixturePath('patch-2.json')} --midi-channel 16`, 16],
])('MIDI with %j is on channel %i', (flags, channel) => {
  const folder = scratch();
  serpentry(`synth --seconds 3 --midi a.mid ${flags}`.trim(), folder);
  const [track] = midi.parseMidi(readFileSync(join(folder, 'a.mid'))).tracks;
  expect(new Set(track.filter(({ meta }) => !meta).map((event) => event.channel + 1))).toEqual(
    new Set([channel]),
  );
});

test("a patch's missing model is blamed on the patch", () => {
  const folder = scratch();
  writeFileSync(join(folder, 'p.json'), fixture('patch-2.json').replace('slime', 'champion'));
  expectRefusal(
    serpentry('synth --patch p.json --midi a.mid', folder),
    'p.json needs another bot, given with --bot',
  );
});

test.each([
  ['synth --midi a.mid --midi-channel 0', '--midi-channel must be a whole number from 1 to 16'],
  ['synth', 'synth needs a file to write'],
  ['synth --seconds 4000 --wav a.wav', 'too long for a WAV file; at this rate --wav holds at most 3728'],
  ['synth --tick 10 --wav a.wav', '--tick must be a number from 40 to 200'],
  ['synth --wav a --mix a', 'each need a file of their own'],
  ['synth --wav a.wav --gif nowhere/a.gif', 'cannot write nowhere/a.gif'],
])('%j is refused before anything is written', (line, message) => {
  const folder = scratch();
  expectRefusal(serpentry(line, folder), message);
  expect(readdirSync(folder)).toEqual([]);
});

describeWith(['chromium', 'sox'], 'the synth in a browser', () => {
  const open = useApp();
  const jack = (page, name) => button(page, new RegExp(`^${name}`));
  const lengthOf = async (page) => +/\d+/.exec(await page.innerText('.readout'))[0];

  /** A page that can import the checkout's files from `checkout/`. */
  async function openWithCheckout() {
    const page = await open('#/replays');
    await page.route('**/checkout/**', (route) =>
      route.fulfill({ path: ROOT + route.request().url().split('/checkout/')[1] }),
    );
    return page;
  }

  /** Renders six outputs offline in the page. */
  async function expectOfflineSamples(connect) {
    const page = await openWithCheckout();
    const channels = await page.evaluate(`(async () => {
      const context = new OfflineAudioContext(6, 16000 * 12, 16000);
      context.destination.channelInterpretation = 'discrete';
      const merger = new ChannelMergerNode(context, { numberOfInputs: 6 });
      merger.connect(context.destination);
      ${connect}
      const rendered = await context.startRendering();
      return [0, 1, 2, 3, 4, 5].map((channel) => new Uint8Array(rendered.getChannelData(channel).buffer).toBase64());
    })()`);
    const offline = Object.values(renderSignals({ seed: 5, seconds: 12, tick: 50, rate: 16_000 }));
    expect(offline[0]).toContain(1);
    for (const [index, samples] of offline.entries()) {
      const live = new Float32Array(Uint8Array.from(Buffer.from(channels[index], 'base64')).buffer);
      expect(samples.findIndex((sample, at) => !(Math.abs(sample - live[at]) < 1e-7))).toBe(-1);
    }
  }

  const HOST = `
    const { initializeWamHost } = await import('./checkout/node_modules/@webaudiomodules/sdk/dist/index.js');
    const [group] = await initializeWamHost(context);
    const { default: Plugin } = await import('./wam/index.js');
    const parameterValues = { auto: { id: 'auto', value: 1 }, tick_ms: { id: 'tick_ms', value: 50 } };`;

  test('the plug-in, in a host, gives the samples of the offline render', () =>
    expectOfflineSamples(`
      ${HOST}
      const plugin = await Plugin.createInstance(group, context, { seed: 5, parameterValues });
      document.body.append(await plugin.createGui());
      for (let signal = 0; signal < 6; signal++) plugin.audioNode.connect(merger, signal + 1, signal);`));

  test('so does one that is given the saved state of another', () =>
    expectOfflineSamples(`
      ${HOST}
      const first = await Plugin.createInstance(group, context, { seed: 5, parameterValues });
      const plugin = await Plugin.createInstance(group, context);
      await plugin.audioNode.setState(JSON.parse(JSON.stringify(await first.audioNode.getState())));
      for (const address of ['./wam/' + plugin.descriptor.thumbnail, plugin.descriptor.website])
        if (!(await fetch(address)).ok) throw new Error(address + ' is missing');
      for (let signal = 0; signal < 6; signal++) plugin.audioNode.connect(merger, signal + 1, signal);`));

  test('the plug-in starts again when the host plays its song from the top', () =>
    expectOfflineSamples(`
      ${HOST}
      const plugin = await Plugin.createInstance(group, context, { seed: 5, parameterValues });
      (await plugin.createGui()).querySelector('button').click();
      plugin.audioNode.scheduleEvents({ type: 'wam-transport', time: 0, data: { playing: true, currentBar: 0 } });
      await plugin.audioNode.getState();
      for (let signal = 0; signal < 6; signal++) plugin.audioNode.connect(merger, signal + 1, signal);`));

  test('serpentry/synth gives those samples too', () =>
    expectOfflineSamples(`
      const { createSnakeModule } = await import('./checkout/dist/lib/synth.js');
      const snake = await createSnakeModule(context, { seed: 5, auto: true, tick: 50 });
      Object.values(snake.outputs).forEach((output, signal) => output.connect(merger, 0, signal));`));

  test("the docs' example runs", async () => {
    const page = await openWithCheckout();
    const [code] = examplesIn('docs/synth.md', 'js');
    const content = `${code.replace('serpentry/synth', './checkout/dist/lib/synth.js')} window.samples = gated.length;`;
    await page.addScriptTag({ type: 'module', content });
    await expect.poll(() => page.evaluate('window.samples')).toBe(480_000);
    expect(await page.locator('body > canvas').count()).toBe(1);
  });

  test('one click plays, a model can drive, MIDI follows, and it records', async () => {
    const before = () => {
      window.sent = [];
      navigator.audioSession = { type: 'auto' };
      const output = { id: 'a', name: 'Test port', send: (message) => window.sent.push(message) };
      navigator.requestMIDIAccess = async () => ({ outputs: new Map([['a', output]]) });
    };
    const page = await open('#/synth', { before });
    await page.getByRole('slider', { name: 'Clock tempo' }).press('End');
    await sees(page, /375 BPM/);
    await page.getByLabel('Bot', { exact: true }).selectOption('neuro-dqn');
    await click(page, 'Start sound');
    await click(page, 'More');
    await click(page, 'MIDI out');
    await click(page, 'Record');
    await expect.poll(() => lengthOf(page)).toBeGreaterThan(4);
    expect(await page.evaluate('sent')).toContainEqual([0x99, 36, 100]);
    expect(await page.evaluate('navigator.audioSession.type')).toBe('playback');

    await sees(page, /Recording (?!0:00)\d:\d\d/);
    await click(page, 'Pause');
    await sees(page, 'Paused at');
    const wav = await downloaded(page, 'Stop and save');
    expect(`${execSync(`sox -t wav ${wav} -n stats 2>&1`)}`).toMatch(
      /Pk lev dB +-\d.*Bit-depth +\d+\/16.*Length s +[1-9]/s,
    );
    const [track] = midi.parseMidi(readFileSync(await downloaded(page, 'MIDI'))).tracks;
    expect(track).toContainEqual(expect.objectContaining({ type: 'controller', channel: 9 }));

    await click(page, 'More');
    await page.getByLabel('MIDI channel').selectOption('Channel 3');
    await click(page, 'Record');
    await sees(page, /Recording (?!0:00)\d:\d\d/);
    expect(await page.evaluate('sent.at(-1)[0] & 15')).toBe(2);
    const [saved] = await Promise.all([page.waitForEvent('download'), visit(page, 'maps')]);
    expect(saved.suggestedFilename()).toBe('my patch.wav');
    await button(page, 'Save MIDI too').waitFor();
    expect(await page.evaluate('navigator.audioSession.type')).toBe('auto');
  });

  test('with AUTO off the arrows steer, a death shows, and RESET starts again', async () => {
    const page = await open('#/synth');
    await page.getByRole('slider', { name: 'Snake tick' }).press('Home');
    await click(page, 'AUTO');
    await click(page, 'Start sound');
    await sees(page, /LEN \d†/);
    await click(page, 'RESET');
    await pressKeys(page, 'ArrowUp');
    const topRow = () => [
      ...document.querySelector('.crt canvas').getContext('2d').getImageData(0, 0, 320, 1).data,
    ];
    await expect.poll(() => page.evaluate(topRow)).toContain(0xc0);
  });

  test('cables go in by keyboard and by drag, and a damaged patch leaves the present one', async () => {
    const page = await open('#/synth');
    await jack(page, 'snake gated').press('Enter');
    await jack(page, 'speakers left').press('Enter');
    await jack(page, 'snake snake').dragTo(jack(page, 'speakers right'));
    await jack(page, 'speakers both').press('Delete');
    await dropFile(page, 'torn.json', fixture('patch-1.json').slice(0, 90));
    await sees(page, 'torn.json: this patch is damaged');
    await click(page, 'Share');
    const friend = await open(await page.getByLabel('Link').inputValue());
    await click(friend, 'More');
    const { cables } = JSON.parse(readFileSync(await downloaded(friend, 'Download')));
    expect(cables.filter(([, input]) => input.startsWith('speakers')).flat()).toEqual([
      'snake.gated',
      'speakers.left',
      'snake.snake',
      'speakers.right',
    ]);
  });

  test.each([
    ['SecurityError', 'WebMIDI requires a site permission add-on to activate', 'only if it finds a device'],
    ['NotAllowedError', 'Permission denied', 'MIDI was not allowed'],
    ['InvalidStateError', 'Platform dependent initialization failed.', 'could not start'],
  ])('it explains a %s from Web MIDI', async (name, message, advice) => {
    const before = `navigator.requestMIDIAccess = () => Promise.reject(new DOMException('${message}', '${name}'))`;
    const page = await open('#/synth', { before });
    await click(page, 'More');
    await click(page, 'MIDI out');
    await sees(page, advice);
  });

  test('it says what to do without MIDI or with a damaged link', async () => {
    const page = await open('#/synth?patch=%7B', {
      ...PHONE,
      before: () => delete Navigator.prototype.requestMIDIAccess,
    });
    await sees(page, 'This link cannot be opened');
    await click(page, 'More');
    await click(page, 'MIDI out');
    await sees(page, 'This browser has no Web MIDI');
  });
});
