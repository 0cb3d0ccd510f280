// The plug-in's half on the audio thread, which the build bundles into a string.
import type { AudioWorkletGlobalScope, WamParameterInfoMap } from '@webaudiomodules/api';
import type { WamSDKBaseModuleScope } from '@webaudiomodules/sdk';
import type { LiveModule } from '../../../synth/live.ts';
import { BLOCK } from '../../../synth/rack/rack.ts';
import { TICK_MS } from '../../../synth/ranges.ts';
import { CHANNELS, SIGNALS } from '../../../synth/signals.ts';
import { liveOn } from '../module/live-port.ts';
import { WAM_ID } from '../module/protocol.ts';

const { webAudioModules } = globalThis as unknown as AudioWorkletGlobalScope;
const { WamProcessor, WamParameterInfo } = webAudioModules.getModuleScope(
  WAM_ID,
) as Required<WamSDKBaseModuleScope>;

class SnakeWamProcessor extends WamProcessor {
  readonly #live: LiveModule;
  readonly #channels = CHANNELS.map(() => new Float32Array(BLOCK));

  constructor(options: AudioWorkletNodeOptions) {
    super(options);
    this.#live = liveOn(this.port, options.processorOptions.seed);
    this.port.addEventListener(
      'message',
      ({ data }) => ('steer' in data || 'reset' in data) && this.#live.handle(data),
    );
  }

  override _generateWamParameterInfo(): WamParameterInfoMap {
    const tick = { defaultValue: TICK_MS.initial, minValue: TICK_MS.min, maxValue: TICK_MS.max };
    return {
      auto: new WamParameterInfo('auto', { type: 'boolean', label: 'Auto', defaultValue: 0 }),
      tick_ms: new WamParameterInfo('tick_ms', { type: 'float', label: 'Tick', units: 'ms', ...tick }),
    };
  }

  override _process(from: number, to: number, _: Float32Array[][], outputs: Float32Array[][]): void {
    this.#live.auto = this._parameterState.auto.value >= 0.5;
    this.#live.signals.tick = this._parameterState.tick_ms.value;
    this.#live.signals.render(this.#channels, from, to);
    // Hosts send the first output to the speakers, so that one is sound rather than a gate.
    outputs[0][0].set(this.#channels[SIGNALS.indexOf('gated')]);
    for (let signal = 0; signal < SIGNALS.length; signal++)
      outputs[signal + 1][0].set(this.#channels[signal]);
  }

  /** It takes no events, and the base class complains of any that it is sent. */
  override _onMidi(): void {}
  override _onTransport(): void {}
}

registerProcessor(WAM_ID, SnakeWamProcessor);
