// The Web Audio Modules 2 plug-in, built to dist/web/wam/index.js.

import { WamNode, WebAudioModule } from '@webaudiomodules/sdk';
import { MAX_SEED } from '../../../base/random.ts';
import { TICK_RANGE } from '../../../synth/game.ts';
import { SIGNALS } from '../../../synth/signals.ts';
import { GameReplica } from '../module/game-replica.ts';
import { loadWorklet } from '../module/node.ts';
import descriptor from './descriptor.json' with { type: 'json' };
import { PROCESSOR_SOURCE } from './processor.generated.ts';

const GUI_REFRESH_MS = 200;

interface State {
  readonly seed?: number;
  readonly parameterValues?: unknown;
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Output 0 is `gated`, and outputs 1 to 6 are the six signals. Its state holds the first game's `seed`. */
export default class SnakePlugin extends WebAudioModule<WamNode> {
  #replica!: GameReplica;

  /** The base class would not pass the state on. */
  override async initialize(state?: State): Promise<this> {
    this.audioNode = await this.createAudioNode(state);
    this.initialized = true;
    return this;
  }

  override async createAudioNode(state?: State): Promise<WamNode> {
    const seed = state?.seed ?? 1;
    // Hosts look for the thumbnail beside the plug-in, but link to the website as it stands.
    Object.assign(this.descriptor, descriptor, {
      website: new URL(descriptor.website, import.meta.url).href,
    });
    this.#replica = new GameReplica(seed);
    await WamNode.addModules(this.audioContext, this.moduleId);
    await loadWorklet(this.audioContext, PROCESSOR_SOURCE);
    const outputChannelCount = [1, ...SIGNALS.map(() => 1)];
    const shape = { numberOfInputs: 1, numberOfOutputs: outputChannelCount.length, outputChannelCount };
    const node = new WamNode(this, { ...shape, processorOptions: { seed } });
    this.#replica.follow(node.port);
    node.port.addEventListener('message', ({ data }) => {
      if (data.restartedAt !== undefined) this.#replica.restart(data.restartedAt);
    });
    await node._initialize();
    if (state) await node.setState(state);
    return node;
  }

  override async createGui(): Promise<Element> {
    const node = this.audioNode;
    const set = (id: string, value: number): Promise<void> =>
      node.setParameterValues({ [id]: { id, value, normalized: false } });
    const auto = element('input', { type: 'checkbox', onchange: () => set('auto', +auto.checked) });
    const sync = element('input', { type: 'checkbox', onchange: () => set('sync', +sync.checked) });
    const tick = element('input', {
      type: 'range',
      min: `${TICK_RANGE.min}`,
      max: `${TICK_RANGE.max}`,
      oninput: () => Promise.all([set('tick_ms', +tick.value), set('sync', 0)]),
    });
    const seed = element('input', {
      type: 'number',
      min: '0',
      max: `${MAX_SEED}`,
      onchange: () => node.setState({ seed: seed.value }),
    });
    seed.style.width = '8em';
    const reset = element('button', { onclick: () => this.#replica.send({ reset: true }) }, 'RESET');
    const gui = element(
      'div',
      {},
      this.#replica.canvas,
      element('label', {}, auto, 'AUTO'),
      element('label', {}, sync, 'SYNC'),
      element('label', {}, 'TICK', tick),
      element('label', {}, 'SEED ', seed),
      reset,
    );
    gui.style.cssText =
      'display:flex;flex-wrap:wrap;gap:8px;justify-content:space-between;width:320px;padding:8px;background:#161d28;color:#eef2f7;font:12px system-ui';

    // A host may automate the parameters, and says nothing when it does.
    const timer = setInterval(async () => {
      const { parameterValues: values, seed: first } = await node.getState();
      auto.checked = values.auto.value >= 0.5;
      sync.checked = values.sync.value >= 0.5;
      tick.value = `${values.tick_ms.value}`;
      if (!seed.matches(':focus')) seed.value = `${first}`;
    }, GUI_REFRESH_MS);
    gui.addEventListener('destroy', () => clearInterval(timer));
    return gui;
  }

  override destroyGui(gui: Element): void {
    gui.dispatchEvent(new Event('destroy'));
  }
}
