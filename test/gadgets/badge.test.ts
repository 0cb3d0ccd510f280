import { execSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { badgeGame } from '../../src/devices/c-source.ts';
import { makeTflite } from '../../src/devices/index.ts';
import { createGame, createRules, makeMap, parseMap, playOut, step } from '../../src/engine/index.ts';
import { changedRules, makeRuleTexts, parseRules } from '../../src/engine/parse-rules.ts';
import { directionOf } from '../../src/learn/actions.ts';
import { makeModel, modelBot, parseModel } from '../../src/learn/index.ts';
import { parsePlan } from '../../src/learn/plan.ts';
import { Training } from '../../src/learn/training.ts';
import { createWorker } from '../../src/learn/worker.ts';
import { drawOled } from '../../src/views/oled.ts';
import { ROOT } from '../support/app.ts';
import { anySeed, anySetup } from '../support/arbitrary.ts';
import { expectRefusal, fixture, fixturePath, json, scratch, serpentry } from '../support/cli/command.ts';
import { openTerminal } from '../support/cli/tmux.ts';
import { enginePictures, idleFor, matchingTicks, picturesIn } from '../support/gadgets/badge.ts';
import { withEveryActivation } from '../support/gadgets/networks.ts';
import { describeWith } from '../support/tools.ts';

function exported(words, folder = scratch()) {
  const { status, stderr, stdout } = serpentry(`export ${words}`, folder);
  expect(status, stderr).toBe(0);
  return {
    folder,
    stdout,
    run: (line, input) => execSync(line, { cwd: folder, encoding: 'utf8', input, maxBuffer: 2 ** 28 }),
  };
}

/** Rules that the badge can play. */
const badgeSetup = fc
  .tuple(
    fc.constantFrom('neuro', 'classic', 'handheld', 'microbit'),
    fc.record({
      width: fc.constantFrom(4, 5, 7, 11, 12, 32, 33),
      height: fc.constantFrom(4, 6, 9, 11, 14, 32, 40),
    }),
    fc.option(fc.array(fc.nat(), { minLength: 2, maxLength: 20 }), { freq: 2 }),
    fc.record({
      wrap: fc.boolean(),
      startLength: fc.integer({ min: 1, max: 5 }),
      heading: fc.constantFrom('up', 'down', 'left', 'right'),
      growth: fc.constantFrom(1, 1, 2, 5),
      tailCell: fc.constantFrom('free', 'fatal'),
      lives: fc.constantFrom(1, 1, 3),
      stepLimit: fc.constantFrom(300, 3000),
      stepsPerSection: fc.constantFrom(0, 8, 100),
      speed: fc.constant(40),
    }),
  )
  .map(([ruleset, size, cells, changes]) => {
    const walls = new Uint8Array(size.width * size.height);
    for (const cell of cells ?? []) walls[cell % walls.length] = 1;
    const map = cells && { ...size, walls, starts: [-1, -1, -1, -1] };
    return unlessRefused(() => ({ ruleset, rules: createRules(ruleset, { ...changes, size, map }) }));
  })
  .filter(Boolean);

function unlessRefused(make) {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Each is a method, senses, settings and a count, just enough for a snake that lasts. */
const SHORT_RUNS = [
  ['evolve', 'rich', { population: '16', elite: '3' }, 2],
  ['evolve', 'rich', { population: '16', elite: '3' }, 3],
  ['dqn', 'basic', { 'explore-for': '500' }, 1500],
  ['ppo', 'rich', { parallel: '16' }, 30],
];

function planFor({ ruleset, rules }, [method, senses, settings], seed) {
  const texts = makeRuleTexts(rules, changedRules(ruleset, rules));
  const map = rules.map && makeMap(rules.map);
  return unlessRefused(() => parsePlan({ method, senses, seed, ruleset, rules: texts, map, settings }));
}

describeWith(['make', 'arm-none-eabi-gcc', 'qemu-system-arm'], 'the badge in QEMU', () => {
  test.each([
    ['neuro-dqn', '', [1, 2, 4294967295]],
    ['neuro-dqn', ' --int8', [1, 2, 3]],
    ['neuro-rich', '', [1]],
  ])("plays the engine's games with %s%s", (model, flag, seeds) => {
    const { run } = exported(`${model} --to badge --out .${flag}`);
    for (const seed of seeds) {
      const [{ steps, snakes }] = json(`run neuro --bots ${model} --seed ${seed} --json${flag}`).games;
      expect(run(`make -s run SEED=${seed}`)).toBe(`seed ${seed} score ${snakes[0].score} steps ${steps}\n`);
    }
  });

  test.each([
    ['keras.tflite', ''],
    ['keras-int8.tflite', ' --int8'],
    ['sb3-ppo.onnx', ''],
    ['sb3-ppo.onnx', ' --int8'],
  ])("plays the engine's game with the imported %s%s", (file, flag) => {
    const folder = scratch();
    serpentry(['import', fixturePath(`imports/${file}`), '--out', 'm.json'], folder);
    const { run } = exported(`m.json --ruleset neuro --to badge --out .${flag}`, folder);
    const [{ steps, snakes }] = json(`run neuro --bots m.json --json${flag}`, folder).games;
    expect(snakes[0].score).toBeGreaterThan(5);
    expect(run('make -s run')).toBe(`seed 1 score ${snakes[0].score} steps ${steps}\n`);
  });

  test('plays the board that `train` was given', () => {
    const folder = scratch();
    serpentry('train --senses rich --size 11x11 --updates 4000 --threads 1 --out m.json', folder);
    const { run, stdout } = exported('m.json --to badge --out .', folder);
    const [{ steps, snakes }] = json('run neuro --size 11x11 --bots m.json --seed 1 --json', folder).games;
    expect(stdout).toContain('neuro --size 11x11');
    expect(snakes[0].score).toBeGreaterThan(2);
    expect(run('make -s run')).toBe(`seed 1 score ${snakes[0].score} steps ${steps}\n`);
  });

  test("trained under any rules, it plays and shows the engine's game without the rules that it names as lacking", async () => {
    const anyRun = fc
      .tuple(
        fc.oneof(
          { arbitrary: badgeSetup, weight: 2 },
          anySetup.filter((setup) => planFor(setup, SHORT_RUNS[0], 1)),
        ),
        fc.constantFrom(...SHORT_RUNS),
        anySeed,
      )
      .map(([setup, run, seed]) => ({ plan: planFor(setup, run, seed), count: run[3] }))
      .filter(({ plan }) => plan);
    const outcomes = new Set();
    const property = fc.asyncProperty(anyRun, fc.boolean(), anySeed, async ({ plan, count }, int8, seed) => {
      const { model } = await new Training(plan, [createWorker(plan)]).run({ limit: { count } });
      const cwd = scratch();
      writeFileSync(join(cwd, 'm.json'), makeModel(model));
      const { stdout, stderr } = serpentry(
        `export m.json --to badge --out badge${int8 ? ' --int8' : ''}`,
        cwd,
      );
      outcomes.add(stderr ? 'refused' : 'played');
      if (stderr) {
        expect(stderr).toMatch(/the badge plays alone|int8 keeps only/);
        expect(existsSync(join(cwd, 'badge'))).toBe(false);
        return;
      }

      const make = (goal, input) => execSync(`make -sC badge ${goal}`, { cwd, encoding: 'utf8', input });
      const {
        game: { rules },
        lacking,
      } = badgeGame(plan);
      for (const flag of lacking.values()) expect(stdout).toContain(flag);
      const game = createGame(rules, seed);
      const [snake] = game.position.snakes;
      const expected = [];
      const look = ({ position }) =>
        position.steps < 20 && expected.push(drawOled(position, snake.score).pixels);
      look(game);
      playOut(game, [modelBot(model, { int8 })()], look);
      expect(make(`run SEED=${seed}`)).toBe(
        `seed ${seed} score ${snake.score} steps ${game.position.steps}\n`,
      );
      if (plan.rules.speed < 40) return;
      const pictures = [...picturesIn(make(`trace SEED=${seed}`, idleFor(20)))];
      expect(expected.findIndex((pixels, tick) => !Buffer.from(pixels).equals(pictures[tick]))).toBe(-1);
    });
    await fc.assert(property, { numRuns: 6, endOnFailure: true });
    expect(outcomes).toContain('played');
  }, 300_000);

  test.each([
    ['neuro-sight', { size: '12x9', density: '10', goal: '12' }, ''],
    ['neuro-dqn', { size: '80x50', goal: '6', lives: '2' }, ''],
    ['neuro-dqn', { size: '40x8', wrap: 'on', density: '20', lives: '3' }, 'CPU=-mcpu=cortex-m0plus'],
  ])("%s on %j shows the engine's pictures, game after game %s", (name, changes, flags) => {
    const words = Object.entries(changes).map(([key, text]) => `--${key} ${text}`);
    const { run } = exported(`${name} ${words.join(' ')} --to badge --out .`);
    const player = modelBot(parseModel(readFileSync(`${ROOT}models/${name}.json`, 'utf8')))();
    const expected = enginePictures(parseRules('neuro', changes), player, 1);
    expect(matchingTicks(run(`make -s trace ${flags}`, idleFor(700)), expected)).toBe(701);
  });

  test.each(['', ' --int8'])('plays a rich model with every activation%s', (flag) => {
    const folder = scratch();
    writeFileSync(join(folder, 'm.json'), makeModel(withEveryActivation()));
    const { run } = exported(`m.json --to badge --out .${flag}`, folder);
    const [{ steps, snakes }] = json(`run --bots m.json --seed 1 --json${flag}`, folder).games;
    expect(snakes[0].score).toBeGreaterThan(5);
    expect(run('make -s run')).toBe(`seed 1 score ${snakes[0].score} steps ${steps}\n`);
  });

  test('plays a model of a game with modes on its board, and says what it leaves out', () => {
    const folder = scratch();
    const rows = (ground) => ['#.....', ground, '......', '......', '.....#'].join('\n');
    const rules = createRules('neuro', { wrap: true, golden: true, foods: 3, map: parseMap(rows('..~~..')) });
    const model = { ...withEveryActivation(), games: [{ ruleset: 'neuro', rules }] };
    writeFileSync(join(folder, 'm.json'), makeModel(model));
    writeFileSync(join(folder, 'plain.txt'), rows('......'));
    const { run, stdout } = exported('m.json --to badge --out .', folder);
    expect(stdout).toContain(
      'The badge has no --health 100, --foods 3, --golden on or hazards, so it plays neuro --wrap on on a 6x5 map.',
    );
    const [{ steps, snakes }] = json(
      'run neuro --map plain.txt --wrap --bots m.json --seed 1 --json',
      folder,
    ).games;
    expect(run('make -s run')).toBe(`seed 1 score ${snakes[0].score} steps ${steps}\n`);
  });

  test('keeps the pace of its rules, as they speed up', () => {
    const { run } = exported(
      'neuro-dqn --ruleset handheld --speed 10 --speed-up 10 --top-speed 20 --to badge --out .',
    );
    const pictures = [...picturesIn(run('make -s trace', idleFor(300)))];
    const ticks = [...pictures.keys()].filter(
      (tick) => tick && !Buffer.from(pictures[tick]).equals(pictures[tick - 1]),
    );
    expect([ticks[1] - ticks[0], ticks.at(-1) - ticks.at(-2)]).toEqual([4, 2]);
  });

  test('ends a game at the step limit as the engine does', () => {
    const folder = scratch();
    const layers = [{ weights: Array(3).fill(Array(11).fill(0)), bias: [0, 1, 0] }];
    writeFileSync(
      join(folder, 'm.json'),
      JSON.stringify({ format: 'serpentry-model', version: 1, senses: 'basic', layers }),
    );
    for (const flag of ['', ' --int8']) {
      expect(exported(`m.json --ruleset neuro --to badge --out .${flag}`, folder).run('make -s run')).toBe(
        'seed 1 score 0 steps 401\n',
      );
    }
  });

  test("sends OLED bytes that decode to the preview's pictures, for the network and for a person", () => {
    const { run } = exported('neuro-evolved --to badge --out .');
    const pictures = [...picturesIn(run('make -s trace SEED=7', `${'.'.repeat(500)}ma${idleFor(200)}`))];
    const player = modelBot(parseModel(readFileSync(`${ROOT}models/neuro-evolved.json`, 'utf8')))();
    const shows = (tick, ...view) => Buffer.from(drawOled(...view).pixels).equals(pictures[tick]);

    const { position, random } = createGame(createRules('neuro'), 7);
    for (let tick = 0; tick <= 500; tick++) {
      expect(shows(tick, position, position.snakes[0].score), `tick ${tick}`).toBe(true);
      step(position, [player.turn(position, 0)], random);
    }
    expect(position.snakes[0].score).toBeGreaterThan(3);

    // A person's game waits 40 ticks, takes the queued left turn, and then steps on every fifth.
    const own = createGame(createRules('neuro'), 8);
    let tick = 501;
    for (let action = 2; !own.position.end; action = 0) {
      expect(shows(tick, own.position, own.position.snakes[0].score, true), `tick ${tick}`).toBe(true);
      step(own.position, [directionOf(own.position.snakes[0].heading, action)], own.random);
      tick += action ? 40 : 5;
    }
    expect(
      shows(tick + 80, createGame(createRules('neuro'), 9).position, own.position.snakes[0].score, true),
    ).toBe(true);
  });
});

describeWith(['make', 'arm-none-eabi-gcc', 'qemu-system-arm', 'tmux'], 'make show', () => {
  test('draws the display in the terminal, at either size, and takes keys', async () => {
    const terminal = openTerminal(80, 24);
    exported('neuro-dqn --speed 0.5 --to badge --out .', terminal.folder);
    /** The panel, which stays the same for as long as nothing is eaten. */
    const panel = (pixels) =>
      Array.from(pixels)
        .filter((_, at) => at % 128 >= 78)
        .join('');
    const wanted = (isPerson) =>
      panel(drawOled(createGame(createRules('neuro'), 1).position, 0, isPerson).pixels);
    function shown(isWide) {
      const lines = terminal.screen().split('\n');
      const pixelAt = (x, y) =>
        isWide
          ? ' ▀▄█'.indexOf(lines[y >> 1][x] ?? ' ') >> (y & 1)
          : lines[y >> 2].charCodeAt(x >> 1) >> [0, 1, 2, 6, 3, 4, 5, 7][4 * (x & 1) + (y & 3)];
      return panel(Array.from({ length: 128 * 64 }, (_, at) => pixelAt(at % 128, at >> 7) & 1));
    }
    for (const isWide of [false, true]) {
      if (isWide) terminal.resize(130, 40);
      terminal.type('clear; make -s show');
      await expect.poll(() => shown(isWide)).toBe(wanted(false));
      terminal.press('m');
      await expect.poll(() => shown(isWide)).toBe(wanted(true));
      terminal.press(isWide ? 'C-c' : 'q');
      await terminal.isRestored();
    }
  });
});

describeWith(['gcc', 'g++', 'nm'], 'C exports', () => {
  const STRICT = '-Wall -Wextra -Wpedantic -Werror';

  test('the header holds the TFLite file, aligned, as C and as C++', () => {
    const { folder, run, stdout } = exported('neuro-dqn --to tflite --out m.tflite');
    exported('neuro-dqn --to header --out m.h', folder);
    expect(stdout).toContain(`${statSync(join(folder, 'm.tflite')).size.toLocaleString('en')} bytes`);
    const main =
      'int main(void) { fwrite(model_data, 1, model_data_len, stdout); return (size_t)model_data % 16; }';
    writeFileSync(join(folder, 'main.c'), `#include <stdio.h>\n#include "m.h"\n${main}\n`);
    for (const compiler of ['gcc -std=c99', 'g++ -x c++ -std=c++11']) {
      expect(
        run(`${compiler} ${STRICT} main.c -o main && ./main > out && cmp out m.tflite && echo same`),
      ).toBe('same\n');
    }
  });

  test.each([
    ['neuro-evolved', ''],
    ['neuro-sight', ' --size 9x8'],
    ['neuro-rich', ' --int8 --size 12x10 --wrap --tail-cell free --goal 80'],
  ])("%s%s as one C file needs no library, and plays the engine's game", (model, flag) => {
    const { folder, run } = exported(`${model} --to c --out net.c${flag}`);
    exported(`${model} --to badge --out badge${flag}`, folder);
    expect(
      run(`gcc -std=c99 -O2 -ffreestanding -fno-stack-protector ${STRICT} -c net.c && nm -u net.o`),
    ).toBe('');
    const main = `static struct game game;
      int main(void) {
        for (game_start(&game, 5); !game.is_over;) game_step(&game, sp_decide(&game.board));
        return printf("%d %u", game.score, game.steps) < 0;
      }`;
    writeFileSync(
      join(folder, 'main.c'),
      `#include <stdio.h>\n#define SP_DECLARATIONS_ONLY\n#include "net.c"\n#include "rules.h"\n#include "game.c"\n${main}\n`,
    );
    const [{ steps, snakes }] = json(`run neuro --bots ${model} --seed 5 --json${flag}`).games;
    const checked = '-fsanitize=undefined -fno-sanitize-recover';
    expect(run(`gcc ${STRICT} ${checked} -I badge/src main.c net.c -o main && ./main`)).toBe(
      `${snakes[0].score} ${steps}`,
    );
  });
});

describeWith('gcc', "the badge's panel", () => {
  test('draws a word that a person has changed: every letter, in either case, and a gap for the rest', () => {
    const { folder, run } = exported('neuro-dqn --to badge --out .');
    const main = `void oled_redraw(struct oled_area area, void (*draw)(const struct oled_area *)) {}
      void oled_fill(int x, int y, int width, int height) { printf("%d%d", x, y); }
      int main(void) {
        const struct oled_area part = {0, 0, 8, 8};
        for (int code = 0; code < 256; code++, puts("")) screen_word(&part, 0, 0, (char[]){code, 0});
      }`;
    writeFileSync(join(folder, 'main.c'), `#include <stdio.h>\n#include "src/screen.c"\n${main}\n`);
    const shapes = run('gcc main.c -o main && ./main').split('\n');
    const drawn = shapes.flatMap((shape, code) => (shape ? String.fromCharCode(code) : []));
    expect(drawn.join('')).toMatch(/^\d{10}[A-Z]{26}[a-z]{26}$/);
    expect(shapes.slice(97, 123)).toEqual(shapes.slice(65, 91));
    expect(new Set(shapes.filter(Boolean)).size).toBe(36);
  });
});

describe('exporting', () => {
  test('int8 reports the score before and after, and keeps 97% of it', () => {
    const { stdout } = exported(`${fixturePath('model-1.json')} --to tflite --int8 --out m.tflite`);
    const [, before, after] = /([\d.]+) in float, ([\d.]+) in int8/.exec(stdout);
    expect(after / before).toBeGreaterThan(0.97);
  });

  test('int8 that would lose the score is refused by the command and the library, and nothing is written', () => {
    // It avoids crashes and nears the food, by a difference of two units that is less than a step of either.
    const wanted = (move) => ({ [8 * move]: -2e-3, [8 * move + 1]: 1e-3 });
    const unit = (own) => Array.from({ length: 26 }, (_, sense) => ({ ...own, 25: 99 })[sense] ?? 0);
    const layers = [
      { weights: [0, 1, 2].map(wanted).map(unit), bias: [1, 1, 1] },
      {
        weights: [
          [1, 0, 0],
          [0, 1, 0],
          [0, 0, 1],
        ],
        bias: [0, 0, 0],
      },
    ];
    const games = [{ ruleset: 'neuro', rules: { size: '9x9' } }];
    const text = JSON.stringify({ format: 'serpentry-model', version: 3, senses: 'rich', games, layers });
    const folder = scratch();
    writeFileSync(join(folder, 'm.json'), text);
    const result = serpentry('export m.json --to tflite --int8 --out m.tflite', folder);
    expectRefusal(result, "of this model's score, and must keep 92%");
    expect(result.stderr).toMatch(/of neuro --size 9x9: \d\d\.\d in float, \d\.\d in int8/);
    expect(existsSync(join(folder, 'm.tflite'))).toBe(false);
    expect(() => makeTflite(parseModel(text), { int8: true })).toThrow('must keep 92%');
  });

  test("a person's edits to a firmware folder are kept, or else nothing is written", () => {
    const { folder } = exported('neuro-dqn --to badge --out .');
    const read = (path) => readFileSync(join(folder, path), 'utf8');
    const before = read('src/model.h');
    appendFileSync(join(folder, 'src/badge.c'), '/* mine */');
    expect(exported('neuro-evolved --to badge --out .', folder).stdout).toContain(
      'Kept your changes to src/badge.c',
    );
    expect(read('src/model.h')).not.toBe(before);

    appendFileSync(join(folder, 'src/senses.c'), '/* mine */');
    const evolved = read('src/model.h');
    expectRefusal(
      serpentry('export neuro-rich --to badge --out .', folder),
      'would write over your own src/senses.c',
    );
    expect([read('src/model.h'), read('src/badge.c').slice(-10)]).toEqual([evolved, '/* mine */']);
    exported('neuro-rich --to badge --out . --force', folder);
    expect(read('src/senses.c')).not.toContain('mine');
  });

  test('the frozen version 1 record still tells an old export from an edit', () => {
    const folder = scratch();
    writeFileSync(join(folder, 'Makefile'), 'old:\n');
    expectRefusal(serpentry('export neuro-dqn --to badge --out .', folder), 'your own Makefile');
    expect(existsSync(join(folder, 'src'))).toBe(false);
    writeFileSync(join(folder, '.serpentry-export.json'), '<<<<<<< HEAD');
    expectRefusal(serpentry('export neuro-dqn --to badge --out .', folder), 'not JSON; add --force');
    writeFileSync(join(folder, '.serpentry-export.json'), fixture('export-1.json'));
    exported('neuro-dqn --to badge --out .', folder);
  });

  test.each([
    ['export neuro-dqn --to coreml --out x', '--to must be arduino, badge, tflite, header, c or onnx'],
    ['export neuro-dqn --to tflite --out x.onnx', 'it would be a .tflite file, and not .onnx'],
    ['export neuro-dqn --to onnx --int8 --out x', 'ONNX is written in float32 only'],
    [
      'export neuro-dqn --to badge --out x --portals --fog 3',
      'the badge cannot play --portals on or --fog 3',
    ],
    ['export neuro-dqn --to badge --out x --ruleset arena', 'the badge plays alone, so it cannot play arena'],
    ['export neuro-sight --to c --out x --ruleset battle', 'see no rivals, so they cannot play battle'],
    ['export neuro-dqn --to c --out x --ruleset arena', 'cannot play --moves together'],
    [
      `export ${fixturePath('model-2.json')} --to badge --out x`,
      'does not say which game it plays, and the C is written for one; say which, as with --ruleset neuro',
    ],
    [
      `export ${fixturePath('model-2.json')} --to tflite --out x --size 9x9`,
      'does not say which game it plays',
    ],
    ['export neuro-dqn --out x', "required option '--to"],
    ['export package.json --to c --out x', 'package.json: this is not a Serpentry model'],
    ['export neuro-dqn --to badge --out package.json', 'cannot make the folder'],
  ])('%j is refused', (line, message) => expectRefusal(serpentry(line), message));
});
