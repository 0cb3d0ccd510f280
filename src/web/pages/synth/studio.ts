import { WANTS_MORE_TAPE, WANTS_NEW_TAPE } from '../../../synth/live.ts';
import { type Patch, wiringOf } from '../../../synth/rack/patch.ts';
import type { Mirror } from '../../audio/module/mirror.ts';
import { createNode, parameterOf } from '../../audio/module/node.ts';
import { download } from '../../services/files.ts';
import { models } from '../../services/models.ts';
import type { TapeOrder } from './bot-worker.ts';

/** The only bot that is light enough to play on the audio thread. */
const LIGHT_BOT = 'greedy';

/** The page's running sound: the worklet, the scope, the recorder, and the worker in which a bot plays ahead. */
export class Studio {
  readonly context: AudioContext;
  readonly scope: AnalyserNode;
  readonly #node: AudioWorkletNode;
  readonly #mirror: Mirror;
  readonly #worker = new Worker(new URL('./bot-worker.ts', import.meta.url), { type: 'module' });
  #bot = LIGHT_BOT;
  #takes = 0;
  #recorder: MediaRecorder | undefined;

  /** Call it from a click, which is what lets a page make sound. */
  static async start(mirror: Mirror, { tick }: Patch): Promise<Studio> {
    const context = new AudioContext();
    // AUTO comes on with the first `apply`, once the bot is known.
    const node = await createNode(
      context,
      { seed: mirror.game.seed, hasRack: true },
      { auto: 0, tick_ms: tick },
    );
    return new Studio(context, node, mirror);
  }

  private constructor(context: AudioContext, node: AudioWorkletNode, mirror: Mirror) {
    this.context = context;
    this.scope = new AnalyserNode(context, { fftSize: 2048 });
    this.#node = node;
    this.#mirror = mirror;
    node.connect(context.destination, 0);
    node.connect(this.scope, 1);
    mirror.follow(node.port);
    node.port.addEventListener('message', ({ data }) => this.#orderTape(data));
    this.#worker.onmessage = ({ data }) => mirror.send(data);
  }

  get isRecording(): boolean {
    return this.#recorder?.state === 'recording';
  }

  apply(patch: Patch): void {
    this.#node.port.postMessage(wiringOf(patch));
    parameterOf(this.#node, 'auto').value = +patch.auto;
    parameterOf(this.#node, 'tick_ms').value = patch.tick;
    if (patch.bot !== this.#bot) this.#mirror.send({ followsTape: patch.bot !== LIGHT_BOT });
    this.#bot = patch.bot;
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

  #orderTape(report: number): void {
    if (report === WANTS_MORE_TAPE) this.#worker.postMessage({ take: this.#takes } satisfies TapeOrder);
    if (report !== WANTS_NEW_TAPE) return;
    const bot = models.value.find(({ name }) => name === this.#bot)?.model ?? this.#bot;
    this.#worker.postMessage({
      take: ++this.#takes,
      start: { game: this.#mirror.game, bot },
    } satisfies TapeOrder);
  }
}
