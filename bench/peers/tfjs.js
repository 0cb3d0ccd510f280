// The same DQN update in TensorFlow.js on WebAssembly, on one thread. Prints updates a second.
import { createRequire } from 'node:module';

const BATCH = 64;
const MEMORY = 50_000;

// These are installed beside this file for the benchmark alone, so the type checker leaves it out.
const require = createRequire(import.meta.url);
const tf = require('@tensorflow/tfjs-core');
const { sequential, layers } = require('@tensorflow/tfjs-layers');
require('@tensorflow/tfjs-backend-wasm').setThreadsCount(1);
if (!(await tf.setBackend('wasm'))) throw new Error('The WebAssembly backend did not start');
tf.enableProdMode();

const network = () =>
  sequential({
    layers: [
      layers.dense({ inputShape: [11], units: 24, activation: 'relu' }),
      layers.dense({ units: 24, activation: 'relu' }),
      layers.dense({ units: 3 }),
    ],
  });
const [online, target] = [network(), network()];
const optimiser = tf.train.adam(0.001);
const [states, following] = [0, 1].map(() =>
  tf.cast(tf.less(tf.randomUniform([MEMORY, 11]), 0.3), 'float32'),
);
const actions = tf.cast(tf.oneHot(tf.randomUniform([MEMORY], 0, 3, 'int32'), 3), 'float32');
const rewards = tf.randomNormal([MEMORY]);

function update() {
  tf.tidy(() => {
    const rows = tf.tensor1d(
      Int32Array.from({ length: BATCH }, () => Math.random() * MEMORY),
      'int32',
    );
    const [state, next, action, reward] = [states, following, actions, rewards].map((all) =>
      tf.gather(all, rows),
    );
    const wanted = tf.add(reward, tf.mul(0.9, tf.max(target.apply(next), 1)));
    optimiser.minimize(() =>
      tf.mean(tf.squaredDifference(tf.sum(tf.mul(online.apply(state), action), 1), wanted)),
    );
  });
}

for (let warm = 0; warm < 500; warm++) update();
const started = performance.now();
let count = 0;
for (; performance.now() - started < 1000 * +process.argv[2]; count++) update();
console.log((1000 * count) / (performance.now() - started));
