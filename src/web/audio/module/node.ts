import { InputError } from '../../../base/errors.ts';
import { SIGNALS } from '../../../synth/signals.ts';
import { PROCESSOR_SOURCE } from './processor.generated.ts';
import { PROCESSOR_NAME, type ProcessorSettings } from './protocol.ts';

const loading = new WeakMap<BaseAudioContext, Map<string, Promise<void>>>();

/** Runs a script on a context's audio thread, once however often it is asked. */
export function loadWorklet(context: BaseAudioContext, source: string): Promise<void> {
  if (!context.audioWorklet) {
    throw new InputError(
      'Browsers allow this kind of sound only over HTTPS or on localhost. Open the page there',
    );
  }
  const loaded = loading.get(context) ?? new Map<string, Promise<void>>();
  loading.set(context, loaded);
  const done =
    loaded.get(source) ??
    context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  loaded.set(source, done);
  return done;
}

export async function createNode(
  context: BaseAudioContext,
  settings: ProcessorSettings,
  parameterData: { auto: number; tick_ms: number },
): Promise<AudioWorkletNode> {
  await loadWorklet(context, PROCESSOR_SOURCE);
  const outputChannelCount = settings.hasRack ? [2, 1] : SIGNALS.map(() => 1);
  const shape = { numberOfInputs: 0, numberOfOutputs: outputChannelCount.length, outputChannelCount };
  return new AudioWorkletNode(context, PROCESSOR_NAME, {
    ...shape,
    parameterData,
    processorOptions: settings,
  });
}

export function parameterOf(node: AudioWorkletNode, name: 'auto' | 'tick_ms'): AudioParam {
  return node.parameters.get(name) as AudioParam;
}
