import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { anyOf, InputError } from '../../base/errors.ts';
import { choiceField } from '../../base/field.ts';
import { SHIPPED_MODELS } from '../../bots/roster.ts';
import { badgeGame } from '../../devices/c-source.ts';
import {
  checkSketchName,
  EXPORT_TARGET_NAMES,
  EXPORT_TARGETS,
  type Exportable,
  type ExportTarget,
  exportable,
  type Files,
  type FolderTarget,
  isFolderTarget,
  lackingNotes,
  ONNX_IS_FLOAT,
  toLearner,
  toTflite,
} from '../../devices/export.ts';
import { describeSetup, RULESET_FIELD, type Setup } from '../../engine/parse-rules.ts';
import { ruleKey } from '../../engine/rules.ts';
import type { RulesetName } from '../../engine/rulesets.ts';
import { gameOf, type Model, parseModel, UnknownGameError } from '../../learn/network/model.ts';
import { defaultSetup } from '../../play/setup.ts';
import { count } from '../../play/words.ts';
import { modelPath } from '../../runner/bots.ts';
import { badgeFirmware, writeFirmwareFolder } from '../files/firmware.ts';
import { readInput } from '../files/read.ts';
import { checkEnding, writeOutput } from '../files/write.ts';
import { fieldFlag, type GameFlags, ruleTextsOf } from '../flags/flags.ts';
import { addRuleFlags } from '../flags/rules.ts';
import { gameFrom } from '../flags/setup.ts';
import { print } from '../output.ts';

const RULES_HELP = `A model is exported for the game that it learned. To change that, add --map or
any rule that "serpentry run --help" lists, such as --size 20x15.
With --learn the game is neuro, and the same flags change it.`;

export function exportCommand(program: Command): void {
  const targets = EXPORT_TARGET_NAMES.map((name) => `  ${name.padEnd(9)}${EXPORT_TARGETS[name].title}`);
  const command = program
    .command('export')
    .description('write a model for a microcontroller or another runtime')
    .argument('[model]', `a model file, or ${SHIPPED_MODELS.join(', ')}`)
    .addOption(
      fieldFlag(
        '--to <TARGET>',
        'one of those listed below',
        choiceField(EXPORT_TARGET_NAMES),
      ).makeOptionMandatory(),
    )
    .option('--int8', 'quantise it to eight bits, unless that costs over 8% of its score')
    .option('--learn', 'arduino, badge: no model; it teaches itself on a 32-bit chip')
    .requiredOption('--out <PATH>', 'the file to write, or for arduino and badge the folder')
    .addOption(
      fieldFlag('--ruleset <NAME>', "a game to export it for, in place of the model's own", RULESET_FIELD),
    )
    .option('--force', 'arduino, badge: write over files that you have edited')
    .addHelpText('after', `\nTargets:\n${targets.join('\n')}\n\n${RULES_HELP}`)
    .action(exportModel);
  const own = command.options.length;
  addRuleFlags(command);
  // Their help would give defaults, where the model's own rules stand.
  for (const option of command.options.slice(own)) option.hideHelp();
}

interface ExportFlags extends GameFlags {
  readonly ruleset?: RulesetName;
  readonly to: ExportTarget;
  readonly int8?: true;
  readonly learn?: true;
  readonly out: string;
  readonly force?: true;
}

async function exportModel(name: string | undefined, flags: ExportFlags): Promise<void> {
  const { to } = flags;
  if (to === 'onnx' && flags.int8) throw new InputError(ONNX_IS_FLOAT);
  if (to === 'arduino') checkSketchName(folderName(flags));
  if (!isFolderTarget(to)) checkEnding(flags.out, EXPORT_TARGETS[to].ending);
  if (flags.learn) return exportLearner(name, flags);
  if (name === undefined) throw new InputError('name a model, such as neuro-dqn, or add --learn');
  const model = await readInput(modelPath(name), parseModel);
  try {
    // The C plays one game, so of a mix it is the first board that int8 must keep the score on.
    const isC = isFolderTarget(to) || to === 'c';
    const chosen = (await gameFrom(flags, () => ownGame(model))) ?? (isC ? gameOf(model) : undefined);
    // Quantising can take a while, so what would be refused anyway is refused first.
    const isBadgeGame =
      isFolderTarget(to) || (to === 'c' && model.senses === 'sight' && chosen?.rules.kind === 'solo');
    const game = chosen && isBadgeGame ? gameForBadge(chosen, flags) : chosen;
    const form = exportable(model, flags.int8 ?? false, game);
    await write(form, flags);
    if (chosen && isBadgeGame) for (const note of lackingNotes(chosen)) print(note);
    if (form.isInt8) print(...form.notes);
  } catch (error) {
    if (!(error instanceof UnknownGameError)) throw error;
    throw new InputError(`${error.message}; say which, as with --ruleset neuro --size 11x11`);
  }
}

async function exportLearner(name: string | undefined, flags: ExportFlags): Promise<void> {
  const { to } = flags;
  if (name !== undefined) throw new InputError('--learn starts from random weights, so it takes no model');
  if (flags.int8) throw new InputError('--learn works in float32, so it takes no --int8');
  if (!isFolderTarget(to)) throw new InputError(`--learn needs --to arduino or badge, not ${to}`);
  const neuro = defaultSetup('neuro');
  const chosen = (await gameFrom(flags, () => neuro)) ?? neuro;
  const game = gameForBadge(chosen, flags);
  const files = toLearner(to, game, badgeFirmware(), folderName(flags));
  await writeFolder(to, files, `it learns ${describeSetup(game)}`, flags);
  for (const note of lackingNotes(chosen)) print(note);
}

/** A model plays without those of its own rules that the badge lacks, but one that is asked for is refused. */
function gameForBadge(setup: Setup, flags: ExportFlags): Setup {
  const { game, lacking } = badgeGame(setup);
  const typed = [...lacking].filter(([name]) => ruleKey(name) in ruleTextsOf(flags));
  if (typed.length > 0) throw new InputError(`the badge cannot play ${anyOf(typed.map(([, flag]) => flag))}`);
  return game;
}

const folderName = ({ out }: ExportFlags): string => basename(resolve(out));

function ownGame(model: Model): Setup {
  const game = gameOf(model);
  if (!game) throw new UnknownGameError('these rules are changes to one');
  return game;
}

async function write(form: Exportable, flags: ExportFlags): Promise<void> {
  const { to, out } = flags;
  const { games = [] } = form;
  const plays = games.length > 1 ? [count(games.length, 'board')] : games.map(describeSetup);
  const kind = [form.isInt8 ? 'int8' : 'float32', `${form.senses} senses`, ...plays].join(', ');
  if (isFolderTarget(to))
    return writeFolder(to, EXPORT_TARGETS[to].make(form, badgeFirmware(), folderName(flags)), kind, flags);

  const content = EXPORT_TARGETS[to].make(form, badgeFirmware());
  const holding = to === 'header' ? `, holding a model of ${count(toTflite(form).length, 'byte')}` : '';
  writeOutput(out, content);
  print(`Wrote ${out}: ${count(Buffer.byteLength(content), 'byte')}${holding} (${kind})`);
}

async function writeFolder(to: FolderTarget, files: Files, kind: string, flags: ExportFlags): Promise<void> {
  const { out, force = false, learn } = flags;
  const kept = await writeFirmwareFolder(out, files, force);
  const bytes = Buffer.byteLength(Object.values(files).join(''));
  const run = learn ? 'learns at full speed and writes build/learned.json' : 'plays a game in QEMU';
  const next = {
    arduino: `Open ${join(out, `${folderName(flags)}.ino`)} in the Arduino IDE. Beside it, wiring.svg has the wires, and README.md tells how to try it with no board.`,
    badge: `In that folder, "make show" draws it in the terminal, "make run SEED=1" ${run}, and "make size" gives its flash and RAM.`,
  };
  print(
    `Wrote ${out}: ${count(Object.keys(files).length, 'file')}, ${count(bytes, 'byte')} of source (${kind})`,
    ...kept.map((file) => `Kept your changes to ${file}`),
    next[to],
  );
}
