import { computed, signal } from '@preact/signals';
import { modelBot } from '../../learn/bot.ts';
import { type Model, makeModel, parseModel } from '../../learn/network/model.ts';
import { BOT_NAMES, SHIPPED_MODELS } from '../../play/bots.ts';
import { freeName } from '../../play/storage/names.ts';
import { storage } from './storage.ts';

export interface NamedModel {
  readonly name: string;
  readonly model: Model;
  readonly isShipped: boolean;
}

const PREFIX = 'model-';

const FILES = import.meta.glob<string>('../../../models/*.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const SHIPPED: readonly NamedModel[] = SHIPPED_MODELS.map((name) => ({
  name,
  model: parseModel(FILES[`../../../models/${name}.json`]),
  isShipped: true,
}));

/** The person's own models, then the shipped ones. */
export const models = signal(SHIPPED);

export const modelBots = computed(() =>
  models.value.map(({ name, model }) => ({ name, bot: modelBot(model) })),
);

export async function loadModels(): Promise<void> {
  const own = await storage.readAll(PREFIX, (text, name) => ({
    name,
    model: parseModel(text),
    isShipped: false,
  }));
  models.value = [...own, ...SHIPPED];
}

/** `wanted`, with a number after it if a bot or model has that name already. */
export async function freeModelName(wanted: string): Promise<string> {
  const taken = [...BOT_NAMES, ...(await storage.keys(PREFIX)).map((key) => key.slice(PREFIX.length))];
  return freeName(wanted, (name) => taken.includes(name));
}

export async function saveModel(name: string, model: Model): Promise<void> {
  await storage.write(PREFIX + name, makeModel(model));
  await loadModels();
}

export async function deleteModel(name: string): Promise<void> {
  await storage.remove(PREFIX + name);
  await loadModels();
}
