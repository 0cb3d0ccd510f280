import { wrap } from 'comlink';
import type { Direction } from '../../../engine/board/direction.ts';
import { BUFFER_CLEARED, BUFFER_LOW } from '../../../synth/live.ts';
import { type Patch, wiringOf } from '../../../synth/rack/patch.ts';
import type { GameReplica } from '../../audio/module/game-replica.ts';
import { createNode, parameterOf } from '../../audio/module/node.ts';
import { download } from '../../services/files.ts';
import { models } from '../../services/models.ts';
import type { BotWorker } from './bot-worker.ts';

/** The only bot that is fast enough to play on the audio thread. */
const AUDIO_THREAD_BOT = 'greedy';

/** The page's running sound: the worklet, the scope, the recorder, and the worker in which a bot plays ahead. */
export class SynthAudio {
  readonly context: AudioContext;
  readonly scope: AnalyserNode;
  readonly #node: AudioWorkletNode;
  readonly #replica: GameReplica;
  readonly #worker = new Worker(new URL('./bot-worker.ts', import.meta.url), { type: 'module' });
  readonly #botWorker = wrap<BotWorker>(this.#worker);
  #bot = AUDIO_THREAD_BOT;
  #epoch = 0;
  #recorder: MediaRecorder | undefined;

  /** Call it from a click, which is what lets a page make sound. */
  static async start(replica: GameReplica, { tick }: Patch): Promise<SynthAudio> {
    const context = new AudioContext();
    // AUTO comes on with the first `apply`, once the bot is known.
    const node = await createNode(
      context,
      { seed: replica.game.seed, hasRack: true },
      { auto: 0, tick_ms: tick },
    );
    return new SynthAudio(context, node, replica);
  }

  private constructor(context: AudioContext, node: AudioWorkletNode, replica: GameReplica) {
    this.context = context;
    this.scope = new AnalyserNode(context, { fftSize: 2048 });
    this.#node = node;
    this.#replica = replica;
    node.connect(context.destination, 0);
    node.connect(this.scope, 1);
    replica.follow(node.port);
    node.port.addEventListener('message', ({ data }) => this.#refill(data));
  }

  get isRecording(): boolean {
    return this.#recorder?.state === 'recording';
  }

  apply(patch: Patch): void {
    this.#node.port.postMessage(wiringOf(patch));
    parameterOf(this.#node, 'auto').value = +patch.auto;
    parameterOf(this.#node, 'tick_ms').value = patch.tick;
    if (patch.bot !== this.#bot) this.#replica.send({ usesBuffer: patch.bot !== AUDIO_THREAD_BOT });
    this.#bot = patch.bot;
  }

  /** Takes the snake over from the bot, if one is playing. */
  steer(direction: Direction): void {
    parameterOf(this.#node, 'auto').value = 0;
    this.#replica.send({ steer: direction });
  }

  /** Records what the speakers get. Stopping saves the file. */
  toggleRecording(): void {
    if (this.isRecording) {
      this.#recorder?.stop();
      return;
    }
    const tap = new MediaStreamAudioDestinationNode(this.context);
    this.#node.connect(tap, 0);
    this.#recorder = new MediaRecorder(tap.stream, { audioBitsPerSecond: 256_000 });
    this.#recorder.ondataavailable = ({ data }) => {
      this.#node.disconnect(tap);
      download(`serpentry.${/\/(\w+)/.exec(data.type)?.[1] ?? 'webm'}`, data, data.type);
    };
    this.#recorder.start();
  }

  close(): void {
    if (this.isRecording) this.toggleRecording();
    this.#worker.terminate();
    void this.context.close();
  }

  #refill(report: number): void {
    if (report === BUFFER_LOW) void this.#sendTurns(this.#epoch, this.#botWorker.next());
    if (report !== BUFFER_CLEARED) return;
    const bot = models.value.find(({ name }) => name === this.#bot)?.model ?? this.#bot;
    void this.#sendTurns(++this.#epoch, this.#botWorker.start(this.#replica.game, bot));
  }

  async #sendTurns(epoch: number, turns: Promise<Uint8Array>): Promise<void> {
    this.#replica.send({ turns: await turns, epoch });
  }
}
