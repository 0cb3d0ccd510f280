import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { decimalField, SEED_FIELD } from '../../base/field.ts';
import { AgentDriver } from '../../bots/agents.ts';
import type { Bot } from '../../engine/player.ts';
import { count } from '../../play/words.ts';
import { isServer, MODULE_FILE } from '../../runner/bots.ts';
import { renderGif, renderMidi, renderWav, stemsOf, WAV_CHANNELS } from '../../synth/files.ts';
import { MIDI_CHANNEL_FIELD, RATE_FIELD, TICK_FIELD, TICK_RANGE } from '../../synth/game.ts';
import { OUTPUTS } from '../../synth/panels.ts';
import { OPENING_PATCH, type Patch, parsePatch } from '../../synth/patch.ts';
import { mostWavSeconds } from '../../synth/recording.ts';
import { withRecordedTurns } from '../../synth/render.ts';
import { flipTempo, TEMPO_RANGE } from '../../synth/signals.ts';
import { loadBots } from '../bots.ts';
import { readInput } from '../files/read.ts';
import { checkEnding, checkWritable, makeFolder, writeOutput, writeOutputInPieces } from '../files/write.ts';
import { fieldFlag } from '../flags/flags.ts';
import { print, warn } from '../output.ts';
import { startProgress } from '../progress.ts';
import { deliverSignals } from '../signals.ts';

export function synthCommand(program: Command): void {
  program
    .command('synth')
    .description('render the synthesizer module to files, with a bot playing')
    .addOption(fieldFlag('--seed <S>', "the first game's seed", SEED_FIELD).default(1))
    .addOption(fieldFlag('--seconds <T>', 'how long', decimalField(0.01, 86_400)).default(30))
    .addOption(
      fieldFlag(
        '--tick <MS>',
        `milliseconds a step, from ${TICK_RANGE.min} to ${TICK_RANGE.max} (default: ${TICK_RANGE.initial})`,
        TICK_FIELD,
      ),
    )
    .addOption(
      fieldFlag(
        '--bpm <N>',
        `the tempo, from ${TEMPO_RANGE.min} to ${TEMPO_RANGE.max}, in place of a tick; the files then start on the first beat`,
        decimalField(TEMPO_RANGE.min, TEMPO_RANGE.max),
      ).conflicts('tick'),
    )
    .option('--bot <NAME>', 'a bot, a model file or your own .js file (default: greedy)')
    .addOption(fieldFlag('--rate <HZ>', 'samples a second', RATE_FIELD).default(48_000))
    .option('--patch <FILE>', 'a patch from the Synth page, for the mix, stems, MIDI, tick and bot')
    .option(
      '--wav <FILE>',
      'six channels of 32-bit float: pellet, death, dir_change, length_cv, snake, gated',
    )
    .option('--mix <FILE>', 'a stereo WAV to listen to')
    .option('--stems <DIR>', 'a stereo WAV for each output that is plugged into the speakers')
    .option('--midi <FILE>', 'the notes and drums of the mix, and length as a controller')
    .addOption(
      fieldFlag(
        '--midi-channel <N>',
        'the drums, from 1 to 16 (default: 10, as in General MIDI)',
        MIDI_CHANNEL_FIELD,
      ),
    )
    .option('--gif <FILE>', 'the video')
    .action(renderSynth);
}

interface SynthFlags {
  readonly seed: number;
  readonly seconds: number;
  readonly tick?: number;
  readonly bpm?: number;
  readonly rate: number;
  readonly bot?: string;
  readonly patch?: string;
  readonly wav?: string;
  readonly mix?: string;
  readonly stems?: string;
  readonly midi?: string;
  readonly midiChannel?: number;
  readonly gif?: string;
}

const ENDINGS = { wav: 'wav', mix: 'wav', midi: 'mid', gif: 'gif' };
const KINDS = Object.keys(ENDINGS) as (keyof typeof ENDINGS)[];

interface OutputFile {
  readonly kind: (typeof KINDS)[number];
  readonly path: string;
  readonly patch: Patch;
}

async function renderSynth(flags: SynthFlags): Promise<void> {
  const patch =
    flags.patch === undefined
      ? { ...OPENING_PATCH, tick: TICK_RANGE.initial }
      : await readInput(flags.patch, parsePatch);
  const files = KINDS.flatMap((kind): OutputFile[] => {
    const path = flags[kind];
    return path === undefined ? [] : [{ kind, path, patch }];
  });
  const { stems, bpm, midiChannel = patch.midiChannel } = flags;
  if (files.length === 0 && stems === undefined)
    throw new InputError('synth needs a file to write: --wav, --mix, --stems, --midi or --gif');
  for (const { kind, path } of files) checkEnding(path, ENDINGS[kind]);
  for (const [flag, channels] of [
    ['wav', WAV_CHANNELS.wav],
    ['mix', WAV_CHANNELS.mix],
    ['stems', WAV_CHANNELS.mix],
  ] as const) {
    const most = mostWavSeconds(channels, flags.rate);
    if (flags[flag] !== undefined && flags.seconds > most)
      throw new InputError(
        `--seconds is too long for a WAV file; at this rate --${flag} holds at most ${most}`,
      );
  }
  if (stemsOf(patch).size === 0) {
    const silent = `${flags.patch} has nothing plugged into the speakers`;
    if (stems !== undefined) throw new InputError(`${silent}, so it has no stems`);
    if (flags.mix ?? flags.midi) warn(`${silent}, so it plays no sound and no notes`);
  }

  const bot = await botFor(flags, patch);
  if (stems !== undefined) files.push(...prepareStems(stems, patch));
  checkWritable(...files.map(({ path }) => path));
  const tick = bpm ? flipTempo(bpm) : (flags.tick ?? patch.tick);
  const take = await withRecordedTurns({ ...flags, tick, bot, startsOnBeat: bpm !== undefined }, (player) =>
    AgentDriver.of([player], [null]),
  );
  for (const { kind, path, patch: played } of files) {
    const progress = startProgress(`Rendering --${played === patch ? kind : 'stems'}`);
    try {
      if (kind === 'gif') writeOutput(path, renderGif(take, progress.report));
      else if (kind === 'midi')
        writeOutput(path, renderMidi(take, { ...played, midiChannel }, progress.report));
      else await writeOutputInPieces(path, renderWav(kind, take, played, progress.report));
    } finally {
      progress.stop();
    }
    const tempo = `${+flipTempo(tick).toFixed(3)} BPM`;
    print(`Wrote ${path}: ${take.seconds} s at ${tempo}, ${count(statSync(path).size, 'byte')}`);
    await deliverSignals();
  }
}

/** Makes the folder, and points out any stem in it that the patch no longer has. */
function prepareStems(folder: string, patch: Patch): OutputFile[] {
  const pathOf = (output: string): string => join(folder, `${output.replace('.', '-')}.wav`);
  const stems = stemsOf(patch);
  makeFolder(folder);
  for (const output of OUTPUTS) {
    if (!stems.has(output) && existsSync(pathOf(output)))
      warn(`${pathOf(output)} is from an earlier render, and is no part of this one`);
  }
  return [...stems].map(([output, solo]) => ({ kind: 'mix', path: pathOf(output), patch: solo }));
}

async function botFor(flags: SynthFlags, patch: Patch): Promise<Bot> {
  // Patches get passed round, and opening one must never run a program.
  if (flags.bot === undefined && MODULE_FILE.test(patch.bot)) {
    throw new InputError(`${flags.patch} names a program as its bot; if you trust it, give it with --bot`);
  }
  if (isServer(flags.bot ?? patch.bot))
    throw new InputError(
      'a bot over HTTP plays only in the arena, whose rules the Battlesnake API can describe',
    );
  const [{ bot }] = await loadBots([flags.bot ?? patch.bot], {}).catch((error) => {
    // A patch from the page may name a model that only its browser has.
    if (flags.bot !== undefined || !(error instanceof InputError)) throw error;
    throw new InputError(`${flags.patch} needs another bot, given with --bot: ${error.message}`);
  });
  return bot;
}
