import { type Command, Option } from 'commander';
import { DEFAULT_DEPTH, MAX_DEPTH } from '../../../arena/escape/depth.ts';
import { wholeField } from '../../../base/field.ts';
import { MAX_STEPS } from '../../../engine/rules/rules.ts';
import { fieldFlag } from '../../flags/flags.ts';

const HELP = `
A SEAT is a snake's name, or its number counted from 1. In JSON seats count from 0.
Step N is the board after N moves, which is a request's "turn".

Examples:
  serpentry replay game.jsonl --step 40 --request 2     what the second snake was sent in turn 40
  serpentry replay game.jsonl --escape                  where the loser went wrong
  serpentry replay game.jsonl --escape --request        that turn as a case for "serpentry ask"`;

export function replayCommand(program: Command): void {
  program
    .command('replay')
    .description(
      'watch a recorded game, print its result or a request, find why it was lost, or make a GIF of it',
    )
    .argument('<file>', 'a replay from "play --record", "run --record" or the web app, or a Battlesnake log')
    .option('--json', "print the game's result as JSON")
    .addOption(
      new Option('--gif <OUT>', 'write the game as an animated GIF').conflicts(['step', 'request', 'escape']),
    )
    .addOption(fieldFlag('--step <N>', 'the game as it stood at this step', wholeField(0, MAX_STEPS)))
    .option('--request [SEAT]', 'print the request that this seat got, at --step or at its --escape')
    .option(
      '--escape [SEAT]',
      "find this seat's last step with an escape, or judge its moves at --step (default: the loser)",
    )
    .addOption(
      fieldFlag(
        '--depth <N>',
        `steps that an escape must last (default: ${DEFAULT_DEPTH})`,
        wholeField(1, MAX_DEPTH),
      ),
    )
    .addHelpText('after', HELP)
    .action(async (file, flags) => (await import('./replay.ts')).replay(file, flags));
}
