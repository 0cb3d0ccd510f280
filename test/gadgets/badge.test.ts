import { execSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createGame, createRules, step } from '../../src/engine/index.ts';
import { directionOf } from '../../src/learn/actions.ts';
import { modelBot, parseModel } from '../../src/learn/index.ts';
import { drawOled } from '../../src/views/oled.ts';
import { ROOT } from '../support/app.ts';
import { expectRefusal, fixture, fixturePath, json, scratch, serpentry } from '../support/cli/command.ts';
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

/** What an SSD1306 shows at each sleep, going by its data sheet and by nothing in the driver. */
function picturesIn(trace) {
  const ARGUMENTS = { 32: 1, 33: 2, 34: 2, 129: 1, 141: 1, 168: 1, 211: 1, 213: 1, 218: 1 };
  const memory = new Uint8Array(1024).fill(0x5a);
  const settings = new Map();
  const pictures = [];
  let [column, page] = [0, 0];
  for (const [kind, hex] of trace.split('\n').map((line) => line.split(' '))) {
    if (kind === 'sleep')
      pictures.push(
        Uint8Array.from(
          { length: 8192 },
          (_, at) => (memory[(at >> 10) * 128 + (at & 127)] >> ((at >> 7) & 7)) & 1,
        ),
      );
    if (kind !== 'i2c') continue;
    const [address, control, ...bytes] = Buffer.from(hex, 'hex');
    expect(address).toBe(0x3c);
    while (control === 0x00 && bytes.length > 0) {
      const command = bytes.shift();
      settings.set(command, bytes.splice(0, ARGUMENTS[command] ?? 0));
      if (command === 0x21) [column] = settings.get(command);
      if (command === 0x22) [page] = settings.get(command);
    }
    for (const byte of control === 0x40 ? bytes : []) {
      memory[page * 128 + column] = byte;
      if (column++ === settings.get(0x21)[1]) [column, page] = [settings.get(0x21)[0], page + 1];
    }
  }
  // Horizontal addressing, the charge pump on, and the display on.
  expect([0x20, 0x8d, 0xaf].map((command) => settings.get(command))).toEqual([[0], [0x14], []]);
  return pictures;
}

describeWith(['make', 'arm-none-eabi-gcc', 'qemu-system-arm'], 'the badge in QEMU', () => {
  test.each([
    ['neuro-dqn', '', [1, 2, 4294967295]],
    ['neuro-dqn', ' --int8', [1, 2, 3]],
    ['neuro-rich', '', [1]],
    ['neuro-rich', ' --int8', [2]],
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
    const { run } = exported(`m.json --to badge --out .${flag}`, folder);
    const [{ steps, snakes }] = json(`run neuro --bots m.json --json${flag}`, folder).games;
    expect(snakes[0].score).toBeGreaterThan(5);
    expect(run('make -s run')).toBe(`seed 1 score ${snakes[0].score} steps ${steps}\n`);
  });

  test('ends a game at the step limit as the engine does', () => {
    const folder = scratch();
    const layers = [{ weights: Array(3).fill(Array(11).fill(0)), bias: [0, 1, 0] }];
    writeFileSync(
      join(folder, 'm.json'),
      JSON.stringify({ format: 'serpentry-model', version: 1, senses: 'basic', layers }),
    );
    for (const flag of ['', ' --int8']) {
      expect(exported(`m.json --to badge --out .${flag}`, folder).run('make -s run')).toBe(
        'seed 1 score 0 steps 401\n',
      );
    }
  });

  test("sends OLED bytes that decode to the preview's pictures, for the network and for a person", () => {
    const { run } = exported('neuro-evolved --to badge --out .');
    const pictures = picturesIn(run('make -s trace SEED=7', `${'.'.repeat(500)}ma${'.'.repeat(200)}q`));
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
    ['neuro-rich', ' --int8'],
  ])("%s%s as one C file needs no library, and plays the engine's game", (model, flag) => {
    const { folder, run } = exported(`${model} --to c --out net.c${flag}`);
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
      `#include <stdio.h>\n#define SP_DECLARATIONS_ONLY\n#include "net.c"\n#include "game.c"\n${main}\n`,
    );
    const [{ steps, snakes }] = json(`run neuro --bots ${model} --seed 5 --json${flag}`).games;
    const checked = '-fsanitize=undefined -fno-sanitize-recover';
    expect(
      run(`gcc ${STRICT} ${checked} -I "${ROOT}firmware/badge/src" main.c net.c -o main && ./main`),
    ).toBe(`${snakes[0].score} ${steps}`);
  });
});

describe('exporting', () => {
  test('int8 reports the score before and after, and keeps 97% of it', () => {
    const { stdout } = exported(`${fixturePath('model-1.json')} --to tflite --int8 --out m.tflite`);
    const [, before, after] = /([\d.]+) in float, ([\d.]+) in int8/.exec(stdout);
    expect(after / before).toBeGreaterThan(0.97);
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
    writeFileSync(join(folder, '.serpentry-export.json'), fixture('export-1.json'));
    exported('neuro-dqn --to badge --out .', folder);
  });

  test.each([
    ['export neuro-dqn --to coreml --out x', '--to must be tflite, header, c, badge or onnx'],
    ['export neuro-dqn --to onnx --int8 --out x', 'ONNX is written in float32 only'],
    ['export neuro-dqn --out x', "required option '--to"],
    ['export package.json --to c --out x', 'package.json: this is not a Serpentry model'],
    ['export neuro-dqn --to badge --out package.json', 'cannot make the folder'],
  ])('%j is refused', (line, message) => expectRefusal(serpentry(line), message));
});
