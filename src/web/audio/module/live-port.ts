import { createRandom } from '../../../base/random.ts';
import { greedy } from '../../../bots/greedy.ts';
import { LiveModule } from '../../../synth/live.ts';

/** The module inside a worklet, reporting through that worklet's port. */
export function liveOn(port: MessagePort, seed: number): LiveModule {
  return new LiveModule(seed, sampleRate, greedy(createRandom(0)), (report) => port.postMessage(report));
}
