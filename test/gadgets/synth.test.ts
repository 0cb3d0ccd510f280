import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import midi from 'midi-file';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { makePatch, OPENING_PATCH } from '../../src/synth/patch.ts';
import { renderSignals } from '../../src/web/audio/module/index.ts';
import { ROOT } from '../support/app.ts';
import { expectRefusal, fixture, fixturePath, json, scratch, serpentry } from '../support/cli/command.ts';
import { examplesIn } from '../support/docs.ts';
import { notesIn } from '../support/midi.ts';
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
    // Six channels have the extensible header, with no speakers and the GUID of floats.
    const header = readFileSync(join(cwd, 'a.wav'));
    expect(header.toString('hex', 16, 22)).toBe('28000000feff');
    expect(header.toString('hex', 36, 60)).toBe('16002000000000000300000000001000800000aa00389b71');
  });
});

test('at a tempo, the stems and the MIDI file start on the first beat and stay on the grid', () => {
  const folder = scratch();
  const line = 'synth --bpm 127 --seconds 6 --rate 8000 --stems out';
  expect(serpentry(`${line} --midi out/a.mid`, folder).stdout).toContain('6 s at 127 BPM');
  expect(readdirSync(join(folder, 'out'))).toEqual(['a.mid', 'drum-out.wav', 'envelope-out.wav']);
  const file = readFileSync(join(folder, 'out/a.mid'));
  expect(midi.parseMidi(file).tracks[0].slice(0, -1)).toMatchObject([
    { microsecondsPerBeat: 472_441 },
    { deltaTime: 0, numerator: 4, denominator: 4 },
  ]);
  const kicks = notesIn(file).filter(({ channel, pitch }) => channel === 10 && pitch === 36);
  expect(kicks.map(({ ticks }) => ticks)).toEqual(Array.from({ length: 13 }, (_, beat) => 480 * beat));

  // A stem is the mix of the same patch with nothing else in the speakers.
  const drums = {
    ...OPENING_PATCH,
    cables: OPENING_PATCH.cables.filter(([from]) => from !== 'envelope.out'),
  };
  const stem = readFileSync(join(folder, 'out/drum-out.wav'));
  writeFileSync(join(folder, 'p.json'), makePatch(drums));
  const { stderr } = serpentry(`${line} --patch p.json --mix a.wav --wav b.wav`, folder);
  expect(stderr).toContain('envelope-out.wav is from an earlier render');
  expect(readFileSync(join(folder, 'a.wav')).equals(stem)).toBe(true);
  const signals = new Float32Array(Uint8Array.from(readFileSync(join(folder, 'b.wav')).subarray(80)).buffer);
  const meal = signals.findIndex((gate, at) => at % 6 === 0 && gate) / 6;
  const snare = notesIn(file).find(({ channel, pitch }) => channel === 10 && pitch === 38);
  expect(meal).toBe(Math.round((snare.ticks * 60 * 8000) / 480 / 127));

  writeFileSync(join(folder, 'p.json'), makePatch({ ...drums, cables: [] }));
  expectRefusal(serpentry(`${line} --patch p.json`, folder), 'nothing plugged into the speakers');
});

test('the MIDI file and the GIF follow the game that run plays', () => {
  const folder = scratch();
  const [{ steps, snakes }] = json('run nibbles --bots greedy --seed 9 --json').games;
  serpentry(`synth --seed 9 --seconds ${(steps * 0.08 + 0.04).toFixed(2)} --rate 8000 --midi a.mid`, folder);
  const file = readFileSync(join(folder, 'a.mid'));
  const notes = notesIn(file);
  const struck = (drum) => notes.filter(({ channel, pitch }) => channel === 10 && pitch === drum).length;
  expect([struck(36), struck(38)]).toEqual([Math.ceil(steps / 4), snakes[0].score]);
  expect(notes.filter(({ channel }) => channel === 1)).toHaveLength(steps);
  expect(midi.parseMidi(file).tracks[0][0].microsecondsPerBeat).toBe(320_000);
  serpentry('synth --seconds 2 --gif a.gif', folder);
  const gif = new GifReader(readFileSync(join(folder, 'a.gif')));
  expect([gif.width, gif.height, gif.numFrames(), gif.frameInfo(3).delay]).toEqual([320, 200, 25, 8]);
});

test.each([
  ['', 1, 10],
  ['--midi-channel 1', 2, 1],
  ['--midi-channel 3', 1, 3],
  ['--patch patch-1.json', 3, 1],
  ['--patch patch-2.json', 2, 10],
  ['--patch patch-2.json --midi-channel 16', 2, 16],
])('MIDI with %j has its tune on channel %i and its drums on %i', (flags, ...channels) => {
  const folder = scratch();
  const drums = '["clock.beat", "drum.kick"], ["drum.out", "speakers.both"], ["snake.snake"';
  for (const name of ['patch-1.json', 'patch-2.json'])
    writeFileSync(join(folder, name), fixture(name).replace('["snake.gated"', drums));
  serpentry(`synth --seconds 3 --rate 8000 --midi a.mid ${flags}`.trim(), folder);
  const notes = notesIn(readFileSync(join(folder, 'a.mid')));
  expect([...new Set(notes.map(({ channel }) => channel))]).toEqual(channels);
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
  ['synth --bpm 60 --stems a', '--bpm must be a number from 75 to 375'],
  ['synth --bpm 90 --tick 90 --stems a', 'cannot be used with'],
  ['synth --mix a.MP3', 'cannot write a.MP3: it would be a .wav file, and not .MP3'],
  ['synth --midi a.midi --gif a.mp4', 'it would be a .gif file'],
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

  test('the plug-in starts again, at its saved tick, when the host plays its song from the top', () =>
    expectOfflineSamples(`
      ${HOST}
      const plugin = await Plugin.createInstance(group, context, { seed: 5, parameterValues });
      (await plugin.createGui()).querySelector('button').click();
      plugin.audioNode.scheduleEvents({ type: 'wam-transport', time: 0, data: { playing: true, currentBar: 0, currentBarStarted: 0, tempo: 120 } });
      await plugin.audioNode.getState();
      for (let signal = 0; signal < 6; signal++) plugin.audioNode.connect(merger, signal + 1, signal);`));

  test.each([
    [120, 0, 0.25, 0.25, 2000],
    [120, 3, -0.3, 0.4, 2000],
    [128, 3, 0.5, 0.1, 1875],
    [60, 0, 0, 0, 2000],
    [500, 0, 0, 0, 960],
  ])(
    'at %d BPM from bar %d, the plug-in turns only on the grid',
    async (tempo, bar, began, time, samples) => {
      const page = await openWithCheckout();
      const data = { playing: true, currentBar: bar, currentBarStarted: began, tempo };
      const turns = await page.evaluate(`(async () => {
      const context = new OfflineAudioContext(1, 16000 * 20, 16000);
      ${HOST}
      const { audioNode } = await Plugin.createInstance(group, context);
      await audioNode.setParameterValues({ auto: parameterValues.auto });
      audioNode.scheduleEvents(${JSON.stringify({ type: 'wam-transport', time, data })});
      await audioNode.getState();
      audioNode.connect(context.destination, 3);
      const gate = (await context.startRendering()).getChannelData(0);
      return [...gate.keys()].filter((at) => at >= 8000 && gate[at] > gate[at - 1]);
    })()`);
      const steps = turns.map((at) => (at - began * 16_000) / samples);
      expect(steps.filter((step) => !Number.isInteger(step))).toEqual([]);
      expect(new Set(steps.map((step) => step % 2))).toEqual(new Set([0, 1]));
    },
  );

  test('serpentry/synth gives the samples of the offline render too', () =>
    expectOfflineSamples(`
      const { createSnakeModule } = await import('./checkout/dist/lib/synth.js');
      const snake = await createSnakeModule(context, { seed: 5, auto: true, tick: 50 });
      Object.values(snake.outputs).forEach((output, signal) => output.connect(merger, 0, signal));`));

  test("the docs' example runs", async () => {
    const page = await openWithCheckout();
    const [code] = examplesIn('docs/reference/library.md', 'js');
    const content = `${code.replace('serpentry/synth', './checkout/dist/lib/synth.js')} window.samples = gated.length;`;
    await page.addScriptTag({ type: 'module', content });
    await expect.poll(() => page.evaluate('window.samples')).toBe(480_000);
    expect(await page.locator('body > canvas').count()).toBe(1);
  });

  /** For `before`: Web MIDI that is allowed, with ports that `plug` connects and that keep what they are sent. */
  function withMidi() {
    const access = { outputs: new Map() };
    window.sent = {};
    window.plug = (name, state = 'connected') => {
      window.sent[name] ??= [];
      const port = access.outputs.get(name) ?? { name, send: (message) => window.sent[name].push(message) };
      access.outputs.set(name, Object.assign(port, { state }));
      access.onstatechange?.({ port });
    };
    window.plug('Keys');
    navigator.audioSession = { type: 'auto' };
    navigator.requestMIDIAccess = async () => access;
    navigator.permissions.query = async () => ({ state: 'granted' });
  }
  const sentTo = (page, name) => page.evaluate((name) => window.sent[name].splice(0), name);
  const getsKicks = (page, name) => expect.poll(() => sentTo(page, name)).toContainEqual([0x99, 36, 100]);

  /** The WAV and the MIDI file that something downloads. */
  async function takeFrom(page, action) {
    const named = (name) => page.waitForEvent('download', (file) => file.suggestedFilename() === name);
    const [wav, mid] = await Promise.all([named('my patch.wav'), named('my patch.mid'), action()]);
    return { wav: await wav.path(), notes: notesIn(readFileSync(await mid.path())) };
  }
  const channelsOf = (notes) => [...new Set(notes.map(({ channel }) => channel))];

  test('one click plays, a model can drive, MIDI follows, and a take outlasts the page', async () => {
    const page = await open('#/synth', { before: withMidi });
    await page.getByRole('slider', { name: 'Clock tempo' }).press('End');
    await sees(page, /375 BPM/);
    await page.getByLabel('Bot', { exact: true }).selectOption('neuro-dqn');
    await click(page, 'Start sound');
    await click(page, 'Tools');
    await click(page, 'MIDI out');
    await click(page, 'Record');
    await expect.poll(() => lengthOf(page)).toBeGreaterThan(4);
    expect(await page.evaluate('navigator.audioSession.type')).toBe('playback');

    await sees(page, /Recording (?!0:00)\d:\d\d/);
    await click(page, 'Pause');
    await sees(page, 'Paused at');
    const { wav, notes } = await takeFrom(page, () => click(page, 'Stop and save'));
    expect(`${execSync(`sox -t wav ${wav} -n stats 2>&1`)}`).toMatch(
      /Pk lev dB +-\d.*Bit-depth +\d+\/16.*Length s +[1-9]/s,
    );
    expect(channelsOf(notes)).toEqual([1, 10]);
    const sent = await sentTo(page, 'Keys');
    const counted = (kind) => sent.filter(([status]) => status === kind).length;
    expect(Math.min(counted(0x90), counted(0x99))).toBeGreaterThan(3);
    // A pause leaves no note hanging.
    expect([counted(0x80), counted(0x89)]).toEqual([counted(0x90), counted(0x99)]);

    await click(page, 'Tools');
    await page.getByLabel('MIDI channel').selectOption('Channel 3');
    await click(page, 'Record');
    await sees(page, /Recording (?!0:00)\d:\d\d/);
    expect(await sentTo(page, 'Keys')).toContainEqual([0x92, 36, 100]);
    const left = await takeFrom(page, () => visit(page, 'maps'));
    expect(channelsOf(left.notes)).toEqual([1, 3]);
    expect(await page.evaluate('navigator.audioSession.type')).toBe('auto');
    await visit(page, 'synth');
    expect(notesIn(readFileSync(await downloaded(page, 'MIDI')))).toEqual(left.notes);
  });

  test('a MIDI port is found when it is plugged in, and the chosen one is remembered', async () => {
    const page = await open('#/synth', { before: withMidi });
    const ports = page.getByLabel('MIDI output');
    await click(page, 'Start sound');
    await click(page, 'Tools');
    await click(page, 'MIDI out');
    await page.evaluate('plug("Drum box")');
    await ports.selectOption('Drum box');
    await getsKicks(page, 'Drum box');
    await page.evaluate('plug("Drum box", "disconnected")');
    await expect.poll(() => ports.locator(':checked').innerText()).toBe('Unplugged: Drum box');

    await page.reload();
    await click(page, 'Start sound');
    await page.evaluate('plug("Drum box")');
    await getsKicks(page, 'Drum box');
    expect(await sentTo(page, 'Keys')).toEqual([]);
  });

  test('sound comes back after an interruption like those of Safari, but not after Pause', async () => {
    const before = () => {
      let isInterrupted = false;
      window.AudioContext = class extends AudioContext {
        get state() {
          return super.state === 'suspended' && this.wasInterrupted ? 'interrupted' : super.state;
        }
        async resume() {
          if (isInterrupted) throw new DOMException('Interrupted', 'InvalidStateError');
          await super.resume();
        }
        /** Only the synth's context is asked for this. */
        get audioWorklet() {
          window.context = this;
          return super.audioWorklet;
        }
      };
      window.interrupt = () => {
        isInterrupted = window.context.wasInterrupted = true;
        return window.context.suspend();
      };
      window.comeBack = () => {
        isInterrupted = false;
        document.dispatchEvent(new Event('visibilitychange'));
      };
    };
    const page = await open('#/synth', { before });
    await click(page, 'Start sound');
    await button(page, 'Pause').waitFor();
    await page.evaluate('interrupt()');
    await button(page, 'Start sound').waitFor();
    await page.evaluate('comeBack()');
    await click(page, 'Pause');
    await button(page, 'Start sound').waitFor();
    await page.evaluate('context.resume = () => { throw new Error("resumed") }; comeBack()');
  });

  test('with AUTO off the arrows steer, a death shows, and RESET starts again', async () => {
    const page = await open('#/synth');
    await page.getByRole('slider', { name: 'Snake tick' }).press('Home');
    await click(page, 'AUTO');
    await click(page, 'Start sound');
    await sees(page, /Length \d†/);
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
    await click(friend, 'Tools');
    const { cables } = JSON.parse(readFileSync(await downloaded(friend, 'Download')));
    expect(cables.filter(([, input]) => input.startsWith('speakers')).flat()).toEqual([
      'snake.gated',
      'speakers.left',
      'snake.snake',
      'speakers.right',
    ]);
  });

  test('it explains each way in which Web MIDI refuses', async () => {
    const page = await open('#/synth');
    await click(page, 'Tools');
    for (const [name, message, advice] of [
      ['SecurityError', 'WebMIDI requires a site permission add-on to activate', 'only if it finds a device'],
      ['NotAllowedError', 'Permission denied', 'MIDI was not allowed'],
      ['InvalidStateError', 'Platform dependent initialization failed.', 'could not start'],
    ]) {
      await page.evaluate(
        `void (navigator.requestMIDIAccess = () => Promise.reject(new DOMException('${message}', '${name}')))`,
      );
      await click(page, 'MIDI out');
      await sees(page, advice);
    }
  });

  test('it says what to do without MIDI or with a damaged link', async () => {
    const page = await open('#/synth?patch=%7B', {
      ...PHONE,
      before: () => delete Navigator.prototype.requestMIDIAccess,
    });
    await sees(page, 'This link cannot be opened');
    await click(page, 'Tools');
    await click(page, 'MIDI out');
    await sees(page, 'This browser has no Web MIDI');
  });
});
