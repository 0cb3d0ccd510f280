import { DEFAULT_TIMEOUT } from '../../../arena/answers.ts';
import { fixtureOf, pairingsOf, type Schedule } from '../../../arena/schedule.ts';
import { InputError } from '../../../base/errors.ts';
import { SIZE_FIELD } from '../../../engine/board/size.ts';
import { RULESETS, type RulesetName } from '../../../engine/rules/rulesets.ts';
import { makeSetup } from '../../../play/links/link.ts';
import type { Setup } from '../../../play/setup.ts';
import { count } from '../../../play/words.ts';
import { writeOutput } from '../../files/write.ts';
import { setupForPairings } from '../../flags/setup.ts';
import { type BatchFlags, batchOf, playBatch } from '../../games/batch.ts';
import type { Batch } from '../../games/chunks.ts';
import { describeFaults } from '../../games/conduct.ts';
import type { Collector } from '../../games/queue.ts';
import { print, printJson, table, warn } from '../../output.ts';
import { startProgress } from '../../progress.ts';
import { findEntrants } from './entrants.ts';
import { REPORT_FILE, TournamentFolder } from './folder.ts';
import { makeReport } from './report.ts';
import { cellsOf, HEADINGS, standingsOf } from './standings.ts';

export interface TournamentFlags extends BatchFlags {
  readonly out: string;
  readonly seats?: number;
  readonly games: number;
}

const MAX_GAMES = 100_000;

/** `serpentry tournament`. */
export async function tournament(ruleset: RulesetName, flags: TournamentFlags): Promise<void> {
  const { bots = [], seed = 1, timeout = DEFAULT_TIMEOUT } = flags;
  const setup = await setupFor(ruleset, flags);
  const { players, size } = setup.rules;
  const pairings = boundedPairings(bots.length, players, flags.games);
  const schedule: Schedule = { firstSeed: seed, pairings, rotates: true, gamesPerSeed: players };
  const total = pairings.length * flags.games;

  const entrants = await findEntrants(bots, flags);
  const absences = entrants.flatMap(({ absence }) => absence ?? []);
  if (entrants.length - absences.length < players) throw new InputError(absences.join('; '));
  const terms = {
    setup: makeSetup(setup),
    seed,
    timeout,
    bots: entrants.map(({ name, version }) => ({ name, version })),
  };
  const folder = await TournamentFolder.open(flags.out, terms);
  for (const absence of absences) warn(`${absence}; the others play without it`);
  const batch = batchOf(flags, {
    setup,
    bots: entrants.map(({ source }) => source),
    schedule,
    wantsReplays: true,
  });
  await playMissing(batch, total, folder, flags.threads);

  const games = [...folder.results]
    .filter(([index]) => index < total)
    .sort(([a], [b]) => a - b)
    .map(([index, result]) => ({ index, result, bots: fixtureOf(schedule, index).bots }));
  const names = entrants.map(({ name }) => name);
  const standings = standingsOf(names, games);
  const played = games.length < total ? `${games.length.toLocaleString('en')} of ` : '';
  const title = `${played}${count(total, 'game')} of ${ruleset} on ${SIZE_FIELD.format(size)}, ${players} snakes in each`;
  const report = folder.pathOf(REPORT_FILE);
  writeOutput(report, makeReport({ title, names, standings, games }, folder));

  if (flags.json) printJson({ games: games.length, planned: total, standings, report });
  else {
    const faults = standings.map((row) => describeFaults(row.bot, row)).filter((lines) => lines.length > 0);
    const paragraphs = [
      table(HEADINGS, standings.map(cellsOf)),
      ...faults,
      [`The report, with losses to watch: ${report}`],
    ];
    print(title, ...paragraphs.flatMap((lines) => ['', ...lines]));
  }
  if (games.length === total) return;
  warn(`${count(total - games.length, 'game')} to go; the same command carries on`);
  process.exitCode ||= 1;
}

async function setupFor(ruleset: RulesetName, flags: TournamentFlags): Promise<Setup> {
  const { bots = [], seats } = flags;
  if (RULESETS[ruleset].mode === 'solo')
    throw new InputError(
      `${ruleset} has one snake; choose arena or battle, or measure bots in it with run or compare`,
    );
  const setup = await setupForPairings(ruleset, flags, { players: String(seats ?? 2) });
  const { players } = setup.rules;
  if (players !== (seats ?? players))
    throw new InputError(`--seats is ${seats}, but --players is ${players}; give one`);
  if (players < 2) throw new InputError('--players must be 2 or more in a tournament');
  if (bots.length < players)
    throw new InputError(
      `a tournament with ${players} seats needs ${players} --bots or more, such as --bots hunter,slime,./my-bot.js`,
    );
  return setup;
}

function boundedPairings(bots: number, seats: number, gamesEach: number): number[][] {
  const pairings: number[][] = [];
  for (const pairing of pairingsOf(bots, seats)) {
    if (pairings.push(pairing) * gamesEach > MAX_GAMES)
      throw new InputError(
        `that is over ${count(MAX_GAMES, 'game')} in all; choose fewer --games, --bots or --seats`,
      );
  }
  return pairings;
}

/** Plays the games that the folder lacks, but for those of a bot that is absent. */
async function playMissing(
  batch: Batch,
  total: number,
  folder: TournamentFolder,
  threads?: number,
): Promise<void> {
  const botsIn = (index: number): readonly number[] => fixtureOf(batch.schedule, index).bots;
  const wants = (index: number): boolean =>
    !folder.results.has(index) && botsIn(index).every((bot) => batch.bots[bot]);
  const wanted = [...Array(total).keys()].filter(wants).length;
  const earlier = folder.results.size;
  if (earlier > 0 && wanted > 0) warn(`carrying on after ${count(earlier, 'game')}`);
  const progress = startProgress('Playing');
  const collector: Collector = {
    end: total,
    wants,
    collect({ first, results: [result], replays: [replay], failure }) {
      if (result) folder.add(first, result, replay);
      if (failure) warn(`game ${first + 1} is left out: ${failure}`);
      progress.report((folder.results.size - earlier) / wanted);
    },
  };
  if (wanted > 0) await playBatch(batch, collector, threads).finally(progress.stop);
}
