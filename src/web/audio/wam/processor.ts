// The plug-in's half on the audio thread, which the build bundles into a string.
import type {
  AudioWorkletGlobalScope,
  WamParameterDataMap,
  WamParameterInfoMap,
  WamTransportData,
} from '@webaudiomodules/api';
import type { WamSDKBaseModuleScope } from '@webaudiomodules/sdk';
import { SEED_FIELD } from '../../../base/field.ts';
import { TICK_RANGE } from '../../../synth/game.ts';
import type { LiveModule } from '../../../synth/live.ts';
import { BLOCK } from '../../../synth/rack.ts';
import { CHANNELS, SIGNALS, tickInTime } from '../../../synth/signals.ts';
import { liveOn, WAM_ID } from '../module/protocol.ts';

const { webAudioModules } = globalThis as unknown as AudioWorkletGlobalScope;
const { WamProcessor, WamParameterInfo } = webAudioModules.getModuleScope(
  WAM_ID,
) as Required<WamSDKBaseModuleScope>;

class SnakeWamProcessor extends WamProcessor {
  #live: LiveModule;
  /** Of the first game, from which all the others follow. */
  #seed: number;
  #isHostPlaying = false;
  /** Until the host gives a tempo, there is none to follow. */
  #hostTick = 0;
  /** By the audio clock, while the steps have yet to fall in with a song that has just begun to play. */
  #barStart: number | undefined;
  readonly #channels = CHANNELS.map(() => new Float32Array(BLOCK));

  constructor(options: AudioWorkletNodeOptions) {
    super(options);
    this.#seed = options.processorOptions.seed;
    this.#live = liveOn(this.port, sampleRate, this.#seed);
    this.port.addEventListener(
      'message',
      ({ data }) => ('steer' in data || 'reset' in data) && this.#live.handle(data),
    );
  }

  override _generateWamParameterInfo(): WamParameterInfoMap {
    const tick = { defaultValue: TICK_RANGE.initial, minValue: TICK_RANGE.min, maxValue: TICK_RANGE.max };
    return {
      auto: new WamParameterInfo('auto', { type: 'boolean', label: 'Auto', defaultValue: 0 }),
      tick_ms: new WamParameterInfo('tick_ms', { type: 'float', label: 'Tick', units: 'ms', ...tick }),
      sync: new WamParameterInfo('sync', { type: 'boolean', label: 'Sync', defaultValue: 1 }),
    };
  }

  override _process(from: number, to: number, _: Float32Array[][], outputs: Float32Array[][]): void {
    this.#live.auto = this._parameterState.auto.value >= 0.5;
    if (this.#hostTick > 0 && this._parameterState.sync.value >= 0.5) this.#followHost(from);
    else this.#live.signals.tick = this._parameterState.tick_ms.value;
    this.#barStart = undefined;
    this.#live.signals.render(this.#channels, from, to);
    // Hosts send the first output to the speakers, so that one is sound rather than a gate.
    outputs[0][0].set(this.#channels[SIGNALS.indexOf('gated')]);
    for (let signal = 0; signal < SIGNALS.length; signal++)
      outputs[signal + 1][0].set(this.#channels[signal]);
  }

  override _getState(): object {
    return { ...super._getState(), seed: this.#seed };
  }

  override _setState(state: { seed?: unknown; parameterValues?: WamParameterDataMap }): void {
    super._setState(state);
    // A song that was saved with only a tick of its own keeps that pace.
    if (state.parameterValues?.tick_ms && !state.parameterValues.sync) this._parameterState.sync.value = 0;
    const seed = SEED_FIELD.parse(`${state.seed}`);
    if (seed !== undefined) this.#restart(seed);
  }

  /** A song that is played from its top gets the same games each time. */
  override _onTransport({ playing, currentBar, currentBarStarted, tempo }: WamTransportData): void {
    if (tempo > 0) this.#hostTick = tickInTime(tempo);
    if (playing && !this.#isHostPlaying) {
      if (currentBar === 0) this.#restart(this.#seed);
      this.#barStart = currentBarStarted;
    }
    this.#isHostPlaying = playing;
  }

  /** It takes no notes, and the base class complains of any that it is sent. */
  override _onMidi(): void {}

  #followHost(from: number): void {
    const { signals } = this.#live;
    signals.tick = this.#hostTick;
    if (this.#barStart === undefined) return;
    const tick = (this.#hostTick * sampleRate) / 1000;
    const intoBar = currentFrame + from - Math.round(this.#barStart * sampleRate);
    signals.stepIn(Math.round(Math.max(0, Math.ceil(intoBar / tick)) * tick) - intoBar);
  }

  /** The step clock and the envelope start again too. */
  #restart(seed: number): void {
    this.#seed = seed;
    this.#live = liveOn(this.port, sampleRate, seed);
    this.port.postMessage({ restartedAt: seed });
  }
}

registerProcessor(WAM_ID, SnakeWamProcessor);
