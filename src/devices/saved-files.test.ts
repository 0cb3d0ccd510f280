// The files that PyTorch, Keras and Stable-Baselines3 save. import.test.ts checks the moves of each against its framework's.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { deflateSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { damage, readsOrNames } from '../../test/support/arbitrary.ts';
import { fixturePath } from '../../test/support/cli/command.ts';
import { createRules } from '../engine/parse-rules.ts';
import { makeModel, parseModel } from '../learn/network/model.ts';
import { describeLayers } from '../learn/network/network.ts';
import { bareNetwork } from './graph/bare.ts';
import { importFile } from './import.ts';

const bytesOf = (name) => new Uint8Array(readFileSync(fixturePath(`imports/${name}`)));
const open = (file, options) => importFile(typeof file === 'string' ? bytesOf(file) : file, options).model;
const latin = (text) => strToU8(text, true);

/** An archive with one of its files changed, and a checksum that fits the change. */
function edited(name, ending, change) {
  const files = unzipSync(bytesOf(name));
  const path = Object.keys(files).find((other) => other.endsWith(ending));
  return zipSync({ ...files, [path]: change(files[path]) }, { level: 0 });
}
const replaced = (from, to) => (bytes) => latin(strFromU8(bytes, true).replace(from, to));

describe('what was assumed', () => {
  test.each([
    ['pytorch.pth', /run as linear1, linear2, with ReLU between them.*tutorial, whose game is neuro/],
    ['pytorch-checkpoint.pt', /Of its 2 networks, "policy_net" was taken/],
    ['pytorch-duelling.pth', /value \(value_stream.0, value_stream.2\) changes no move/],
    ['keras-subclass.keras', /run as dense_11, dense_12, answer.dense_13, with ReLU/],
    ['keras-lambda.h5', /assumed to be a duelling head/],
    ['pytorch-duelling.onnx', /has a duelling head/],
  ])('%s says it', (name, note) => expect(open(name).training.notes.join(' ')).toMatch(note));

  test.each(['keras.keras', 'keras-2.h5', 'sb3-ppo.zip'])(
    '%s needs nothing assumed, and takes no activation',
    (name) => {
      expect(open(name).training.notes).toBeUndefined();
      expect(() => open(name, { activation: 'tanh' })).toThrow('names its own activations');
    },
  );

  test("a slope is its framework's default unless it is given, and goes only with LeakyReLU", () => {
    const slopeOf = (name) => open(name, { activation: 'leaky_relu' }).network[0].slope;
    expect(['pytorch.pth', 'keras.weights.h5'].map(slopeOf)).toEqual([0.01, 0.3].map(Math.fround));
    expect(() => open('pytorch.pth', { slope: 0.1 })).toThrow('only for the activation leaky_relu');
  });

  test("the tutorial's file and serpentry_gym's .zip know their games, and others do not", () => {
    expect(
      ['pytorch.pth', 'sb3-ppo.zip', 'pytorch-views.pth'].map((name) => open(name).games?.[0].rules),
    ).toEqual([createRules('neuro'), createRules('neuro', { size: '9x7' }), undefined]);
  });
});

test("a checkpoint's NumPy values and replay memory are passed over", () => {
  expect(open('pytorch-numpy.tar').network).toEqual(open('pytorch.pth').network);
});

describe('weights alone', () => {
  /** From such as "fc1:11-8 bn:8". */
  function read(text) {
    const layers = text.split(' ').map((word) => {
      const [name, inputs, outputs] = word.split(/[:-]/);
      if (!outputs) return { name, size: +inputs, steps: [] };
      return { name, weights: { shape: [+outputs, +inputs], values: new Float64Array(inputs * outputs) } };
    });
    return bareNetwork(layers, { activation: 'relu' });
  }

  test.each([
    ['out:8-3 first:11-8 middle:8-8', 'first, middle, out'],
    ['a:11-8 b:8-4 c:4-8 d:8-8 e:8-3', 'a, b, c, d, e'],
    ['fc1:11-8 fc2:8-8 fc3:8-3 bn1:8 bn2:8', 'fc1, bn1, fc2, bn2, fc3'],
    ['bn0:11 fc1:11-8 fc2:8-8 bn2:8 fc3:8-3', 'bn0, fc1, fc2, bn2, fc3'],
    ['online.0:11-8 online.2:8-3 target.0:11-8 target.2:8-3', 'online.0, online.2'],
    ['fc:11-8 fc_h_v:8-8 fc_h_a:8-8 fc_z_v:8-1 fc_z_a:8-3', 'fc, fc_h_a, fc_z_a'],
    [
      'fc:11-8 stateValue.0:8-8 stateValue.2:8-1 actionValue.0:8-8 actionValue.2:8-3',
      'fc, actionValue.0, actionValue.2',
    ],
    ['critic.0:11-8 critic.2:8-1 actor.0:11-8 actor.2:8-3', 'actor.0, actor.2'],
    ['fc1:11-8 fc2:8-1 fc3:8-3', 'fc1, fc3'],
  ])('%s run as %s', (layers, order) => expect(read(layers).notes[0]).toContain(`run as ${order}, with`));

  test('a single layer needs no activation', () => {
    const { network, notes } = read('only:11-3');
    expect([describeLayers(network), notes]).toEqual(['11-3', []]);
  });

  test.each([
    ['fc1:11-8 fc2:9-3', 'fc1 gives 8 values, and fc2 takes 9'],
    ['a:11-8 b:8-8 c:8-1 d:8-8 e:8-3', 'do not say which is the value'],
    ['fc1:11-8 bn:5 fc2:8-3', 'bn fits none of its layers'],
    ['fc1:11-8 fc2:8-4', 'output has the shape [4]'],
  ])('%s are refused', (layers, message) => expect(() => read(layers)).toThrow(message));
});

test.each([
  ['pytorch-convolution.pth', 'uses Conv2d, which Serpentry lacks'],
  ['keras-convolution.keras', 'uses Conv1D, gelu, which Serpentry lacks'],
  ['pytorch-whole.pth', /asks for torch.nn.modules.container.Sequential.*state_dict\(\)/],
  ['sb3-normalised.zip', /VecNormalize.*save_onnx/],
])('%s is refused by name', (name, message) => expect(() => open(name)).toThrow(message));

test.each([
  ['activation.LeakyReLU', 'activation.GELU', 'uses GELU'],
  [
    '"activation_fn"',
    '"features_extractor_class": "<class \'__main__.Mine\'>", "activation_fn"',
    'the features extractor Mine',
  ],
  [
    '"__module__": "stable_baselines3.dqn',
    '"__module__": "sb3_contrib.qrdqn',
    'policy is from "sb3_contrib.qrdqn.policies"',
  ],
])('a Stable-Baselines3 model with %s changed to %s is refused by name', (from, to, message) =>
  expect(() => open(edited('sb3-dqn.zip', 'data', replaced(from, to)))).toThrow(message),
);

describe('a pickle that asks for more than tensors', () => {
  const text = (words) => `\x8c${String.fromCharCode(words.length)}${words}`;
  const CALL = `${text('globalThis.ran = true')}\x85R`;
  const PICKLES = [
    [`\x80\x02cos\nsystem\n${CALL}.`, 'asks for os.system, and'],
    [`\x80\x04${text('builtins')}${text('eval')}\x93${CALL}.`, 'asks for builtins.eval,'],
    [`\x80\x02cconstructor\nconstructor\n${CALL})R.`, 'asks for constructor.constructor,'],
    [`\x80\x02ctorch\nload\n${CALL}.`, 'asks for torch.load,'],
    [`\x80\x02(${text('ls')}ios\nsystem\n.`, 'asks for the pickle instruction 105'],
    ['\x80\x02\x82\x01.', 'asks for the pickle instruction 130'],
  ];

  test.each(PICKLES)('%j is refused, wherever it lies', (pickle, message) => {
    const zipped = edited('pytorch.pth', 'data.pkl', () => latin(pickle));
    for (const file of [latin(pickle), zipped, edited('sb3-ppo.zip', 'policy.pth', () => zipped)])
      expect(() => open(file)).toThrow(message);
    expect(globalThis.ran).toBeUndefined();
  });

  test('is refused even after a whole state dict', () => {
    const file = edited('pytorch.pth', 'data.pkl', replaced(/\.$/, `${text('x')}cos\nsystem\n${CALL}s.`));
    expect(() => open(file)).toThrow('asks for os.system');
  });

  test('cannot reach a prototype, or hold a reader for ever', () => {
    const poison = `\x80\x02}${text('__proto__')}}${text('ran')}\x88ss}${text('__proto__')}}${text('ran')}\x88ssb.`;
    const doubling = `\x80\x02]q\x00${'h\x00h\x00\x86q\x00'.repeat(100)}.`;
    for (const pickle of [poison, doubling, '\x80\x02]q\x00h\x00a.'])
      expect(() => open(edited('pytorch.pth', 'data.pkl', () => latin(pickle)))).toThrow(
        'holds no state dict',
      );
    expect({}.ran).toBeUndefined();
    expect(() => open(latin(`\x80\x02${'N'.repeat(2_000_001)}`))).toThrow('too many parts');
  });
});

describe('an archive', () => {
  /** The tutorial's file with a pickle that is `packed`, and said to unpack to `size` bytes. */
  function archive(packed, size) {
    const file = Buffer.from(zipSync({ 'a/data.pkl': packed }, { level: 0 }));
    const entry = file.lastIndexOf('PK\x01\x02');
    file.writeUInt16LE(8, entry + 10);
    file.writeUInt32LE(size, entry + 24);
    return file;
  }

  test('that says it unpacks past 64 MB is refused unopened', () => {
    expect(() => open(archive(latin('not deflate'), 2 ** 26 + 1))).toThrow('unpacks to over 64 MB');
  });

  test('that unpacks past what it says is refused there, and the rest is never reached', () => {
    const zeros = deflateSync(new Uint8Array(2 ** 23));
    expect(() => open(archive(zeros.fill(255, 6000), 1000))).toThrow(
      'unpacks past the 1000 bytes that it states',
    );
  });

  test('whose stream ends long before its data does is refused there', () => {
    const padded = new Uint8Array(2 ** 24);
    padded.set(deflateSync(latin('short')));
    expect(() => open(archive(padded, 2 ** 25))).toThrow('is not as it was packed');
  });

  test('whose weights have changed since it was packed is refused', () => {
    const file = Buffer.from(bytesOf('pytorch.pth'));
    file[file.indexOf(unzipSync(file)['pytorch/data/0'])] ^= 1;
    expect(() => open(file)).toThrow('"pytorch/data/0" is not as it was packed');
  });

  test('of something else is refused as that', () => {
    expect(() => open(zipSync({ 'model/model.pth': bytesOf('pytorch.pth') }))).toThrow('unpack it first');
  });
});

test("a Keras model's moves may be its second output", () => {
  const change = (bytes) => {
    const model = JSON.parse(strFromU8(bytes));
    const named = (units) => [model.config.layers.find(({ config }) => config.units === units).name, 0, 0];
    model.config.output_layers = [named(1), named(3)];
    return strToU8(JSON.stringify(model));
  };
  expect(open(edited('keras-duelling.keras', 'config.json', change)).network).toEqual(
    open('keras-duelling.keras').network,
  );
});

function withKerasConfig(kind, changes) {
  return edited('keras.keras', 'config.json', (bytes) => {
    const model = JSON.parse(strFromU8(bytes));
    Object.assign(model.config.layers.find(({ class_name }) => class_name === kind).config, changes);
    return strToU8(JSON.stringify(model));
  });
}

test.each(['__numpy__', '__tensor__', '__tuple__'])("a Rescaling's %s reads as a list does", (kind) => {
  const rescaled = (scale) => open(withKerasConfig('Rescaling', { scale })).network;
  const value = Array.from({ length: 11 }, (_, index) => 1 + index);
  expect(rescaled({ class_name: kind, config: { value } })).toEqual(rescaled(value));
  expect(rescaled(value)).not.toEqual(rescaled(1));
});

test('batch renormalisation is refused by name, and not as damage', () => {
  const file = withKerasConfig('BatchNormalization', { renorm: true });
  expect(() => open(file)).toThrow('uses BatchNormalization with renorm');
});

test('HDF5 groups that hold each other are refused', () => {
  const file = Buffer.from(bytesOf('keras.weights.h5'));
  const ROOT_ADDRESS = 64;
  file.copy(file, file.indexOf('SNOD') + 16, ROOT_ADDRESS, ROOT_ADDRESS + 8);
  expect(() => open(file)).toThrow('too deep');
});

describe('fuzzing', () => {
  const numRuns = Number(process.env.FUZZ_RUNS ?? 120);

  /** Most of an HDF5 file is padding, so changes fall on or beside the bytes that are in use. */
  function changed(bytes) {
    const used = [...bytes.keys()].filter((at) => bytes[at] !== 0 || bytes[at - 1] > 0);
    const change = fc.tuple(fc.nat(used.length - 1), fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 255)));
    const flipped = fc.array(change, { minLength: 1, maxLength: 4 }).map((list) => {
      const copy = bytes.slice();
      for (const [at, byte] of list) copy[used[at]] = byte;
      return copy;
    });
    const cut = fc.nat(bytes.length - 1).map((length) => bytes.slice(0, length));
    return fc.noBias(fc.oneof({ weight: 9, arbitrary: flipped }, { weight: 1, arbitrary: cut }));
  }

  test.each([
    ['pytorch.pth', ''],
    ['pytorch-legacy.pth', ''],
    ['pytorch-checkpoint.pt', 'data.pkl'],
    ['pytorch-views.pth', 'data.pkl'],
    ['sb3-dqn.zip', ''],
    ['sb3-dqn.zip', 'data'],
    ['keras-2.h5', ''],
    ['keras-2-weights.h5', ''],
    ['keras-2-duelling.h5', ''],
    ['keras.weights.h5', ''],
    ['keras.keras', 'config.json'],
    ['keras.keras', 'model.weights.h5'],
    ['keras-duelling.keras', 'config.json'],
    ['pytorch-duelling.onnx', ''],
  ])('%s %s gives a named error or a sound model', (name, part) => {
    const whole = bytesOf(name);
    const bytes = part ? Object.entries(unzipSync(whole)).find(([path]) => path.endsWith(part))[1] : whole;
    const isJson = part === 'data' || part === 'config.json';
    fc.assert(
      fc.property(
        isJson ? damage(strFromU8(bytes)).map((text) => strToU8(text)) : changed(bytes),
        (damaged) => {
          let model = null;
          readsOrNames(() => {
            model = open(part ? edited(name, part, () => damaged) : damaged);
          });
          if (model) parseModel(makeModel(model));
        },
      ),
      { numRuns },
    );
  });
});
