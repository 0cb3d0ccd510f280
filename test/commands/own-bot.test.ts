import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectRefusal, fixture, json, scratch, serpentry } from '../support/cli/command.ts';
import { examplesIn } from '../support/docs.ts';

/** A folder far from any Serpentry, which `npm init` has declared CommonJS. */
function folderWith(code, name = 'bot.js') {
  const folder = scratch();
  writeFileSync(join(folder, 'package.json'), '{"type": "commonjs"}');
  writeFileSync(join(folder, name), code);
  return folder;
}

/** The greedy bot, with something done before each move. */
const greedyThat = (does) => `import { greedy } from 'serpentry/bots';
  export default () => ({ turn(position, seat) {
    const move = greedy().turn(position, seat);
    ${does};
    return move;
  } });`;

const withoutNames = (games) => JSON.stringify(games, (key, value) => (key === 'bot' ? undefined : value));

test("the guide's bot plays as its commands say, and beats greedy's score", () => {
  const [[code], [commands]] = ['js', 'sh'].map((language) => examplesIn('docs/your-bot.md', language));
  const folder = folderWith(code, 'my-bot.js');
  const [alone, duels, recorded] = [...commands.matchAll(/^npx serpentry (run .*?) +#/gm)].map(
    ([, line]) => json(`${line} --json`, folder).summary.snakes,
  );
  expect([alone, duels, recorded].map(([{ faults }]) => faults)).toEqual([undefined, undefined, undefined]);
  const [greedy] = json('run --bots greedy --games 100 --json').summary.snakes;
  expect(alone[0].score.mean).toBeGreaterThan(1.5 * greedy.score.mean);
  expect(json('replay out/battle-3.json --json', folder).snakes[0].bot).toBe('./my-bot.js');
});

test.each([
  ['\nlet = = 1', 'bot.js failed to load at line 2: SyntaxError'],
  ['import "nothing"', "bot.js failed to load: Error: Cannot find package 'nothing'"],
  ['\n\nthrow new Error("no weights")', 'bot.js failed to load: Error: no weights (bot.js:3)'],
  ['process.exit()', 'bot.js failed to load: it exits'],
  ['for (;;);', 'bot.js hung: it did not load'],
  ['export const bot = 1', 'bot.js has no default export, only bot'],
  ['export default { turn() {} }', 'bot.js exports { turn: [Function: turn] }; a bot is'],
  ['export default () => 3', 'bot.js makes 3, not a player'],
  ['export default (position) => position.snakes[0]', 'bot.js failed to make a player: TypeError'],
])('the file %j is named', (code, message) => {
  expectRefusal(serpentry('run --bots bot.js --move-timeout 0.2', folderWith(code)), message);
});

test('it drives the synth when asked for, but never because a patch names it', () => {
  const folder = folderWith(greedyThat('if (position.steps === 0) console.log("playing")'));
  writeFileSync(
    join(folder, 'patch.json'),
    JSON.stringify({ ...JSON.parse(fixture('patch-1.json')), bot: 'bot.js' }),
  );
  const line = 'synth --seconds 1 --midi a.mid --patch patch.json';
  expectRefusal(serpentry(line, folder), 'patch.json names a program as its bot');
  expect(serpentry(`${line} --bot bot.js`, folder)).toMatchObject({ status: 0, stderr: 'playing\n' });
});

test('a missing file is named', () => {
  expectRefusal(serpentry('run --bots ./gone.js'), 'there is no bot file ./gone.js');
});

describe('a bot that fails in a step', () => {
  test.each([
    ['null.length', /^TypeError: .* \(bot\.js:4\)$/],
    ['throw 7', /^it threw 7$/],
    ['return "up"', /^it answered 'up', not UP/],
    ['return', /^it answered undefined/],
    ['return 9', /^it answered 9/],
    ['return Promise.reject(1)', /^it answered a promise/],
  ])('by %j goes straight on', (fault, error) => {
    const play = (does) =>
      json(
        'run --bots bot.js --games 2 --json',
        folderWith(greedyThat(`if (position.steps % 9 === 4) ${does}`)),
      );
    const [faulty, straight] = [play(fault), play('return 4')];
    expect(faulty.games).toMatchObject(straight.games);
    expect(faulty.summary.snakes[0].faults).toEqual({
      count: straight.games.reduce((sum, { steps }) => sum + Math.floor((steps + 4) / 9), 0),
      games: 2,
      seed: 1,
      step: 5,
      error: expect.stringMatching(error),
    });
  });

  test('is named in the report, in words that cannot steer the terminal', () => {
    const folder = folderWith(greedyThat('if (position.steps === 2) throw new Error("\\x1b[2J")'));
    expect(serpentry('run --bots bot.js --seed 8', folder).stdout).toMatch(
      /bot\.js failed.* in 1 step of 1 game\.\nFirst at step 3 of seed 8: Error: \uFFFD\[2J/,
    );
  });
});

test('a bot that hangs is named, and the games before that one are reported', () => {
  const folder = folderWith(greedyThat('while (position.steps === 400) try { for (;;); } catch {}'));
  const usual = json('run --bots greedy --games 30 --seed 7 --json').games;
  const hung = usual.findIndex(({ steps }) => steps > 400);
  expect(hung).toBeGreaterThan(0);
  const line = 'run --bots bot.js --games 30 --seed 7 --move-timeout 0.5 --json';
  const { stdout, stderr, status } = serpentry(line, folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`seed ${7 + hung}: bot.js hung at step 401`)]);
  expect(withoutNames(JSON.parse(stdout).games)).toBe(withoutNames(usual.slice(0, hung)));
});

test('a bot that exits on a worker thread ends the run', () => {
  const exits = greedyThat('if (!isMainThread) process.exit()');
  const folder = folderWith(`import { isMainThread } from 'node:worker_threads';\n${exits}`);
  const { stderr, status } = serpentry('run --bots bot.js --games 1000000 --threads 2', folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining('a bot exited in the middle of a game')]);
});

test('neither writing to all that it is shown nor logging changes the games or the output', () => {
  const folder = folderWith(`import { greedy } from 'serpentry/bots';
    function spoil(thing) {
      if (ArrayBuffer.isView(thing)) return thing.fill(1);
      for (const [key, value] of Object.entries(thing)) {
        if (value && typeof value === 'object') spoil(value);
        else Reflect.set(thing, key, 1);
      }
    }
    export default () => {
      let fixtures;
      console.log('a new game');
      return { turn(position, seat) {
        fixtures ??= structuredClone({ rules: position.rules, grid: position.grid });
        const move = greedy().turn({ ...position, ...fixtures }, seat);
        spoil(position);
        return move;
      } };
    };`);
  const play = (bot) => json(`run battle --map pocket --bots ${bot},slime --games 3 --json`, folder).games;
  expect(withoutNames(play('bot.js'))).toBe(withoutNames(play('greedy')));
});

test('a long run goes to other threads, with the same results', () => {
  const folder = folderWith(`import { threadId } from 'node:worker_threads';
    import { slime } from 'serpentry/bots';
    export default (random) => {
      console.log('thread', threadId);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
      return slime(random);
    };`);
  const [one, three] = [1, 3].map((threads) =>
    serpentry(
      `run battle --size 9x9 --bots bot.js,greedy --games 30 --rotate --json --threads ${threads}`,
      folder,
    ),
  );
  expect([one, three].map(({ stderr }) => new Set(stderr.match(/thread \d+/g)).size)).toEqual([1, 4]);
  expect(three.stdout).toBe(one.stdout);
});
