import { availableParallelism } from 'node:os';
import { DEFAULT_TIMEOUT } from '../../../../arena/answers.ts';
import { checkDescribable } from '../../../../arena/wire/write.ts';
import { clamp } from '../../../../base/clamp.ts';
import { InputError, within } from '../../../../base/errors.ts';
import { BOT_NAMES, SOLO_BOTS } from '../../../../play/bots.ts';
import type { RoomBot } from '../../../../server/rooms/game/room-bot.ts';
import { type BotFlags, type BotSource, findBots, loadSources } from '../../../bots/bots.ts';
import { isAddress } from '../../../bots/http/address.ts';
import { Endpoint } from '../../../bots/http/endpoint.ts';
import { HttpPlayer } from '../../../bots/http/player.ts';
import { publicName } from '../../../bots/public-name.ts';
import { warn } from '../../../output.ts';
import { BotThread } from './bot-thread.ts';
import { ThreadAgent } from './thread-agent.ts';

/** The owner's bots, and then the shipped ones. None thinks on the thread that runs the rooms. */
export async function roomBots(names: readonly string[], flags: BotFlags): Promise<RoomBot[]> {
  const own = (await findBots(names, flags)).filter(({ name }) => !BOT_NAMES.includes(name));
  // A mistake in a file is named here, once.
  await loadSources(own, flags);
  const shipped = await findBots(BOT_NAMES, flags);
  const shared = Array.from(
    { length: clamp(availableParallelism() - 1, 1, 8) },
    () => new BotThread({ sources: shipped, flags }),
  );

  const bots = [
    // A file has a thread to itself, so that if it hangs no other bot does.
    ...own.map((source) =>
      source.kind === 'http'
        ? httpBot(source, flags)
        : threadBot(source, [new BotThread({ sources: [source], flags })], false),
    ),
    ...shipped.map((source) => threadBot(source, shared, true)),
  ];
  const twin = bots.find(({ name }, index) => bots.findIndex((other) => other.name === name) !== index);
  if (twin)
    throw new InputError(
      `two bots would be called ${twin.name} in a room; rename a file, or name a server as NAME=http://…`,
    );
  return bots;
}

function threadBot(source: BotSource, threads: readonly BotThread[], isShared: boolean): RoomBot {
  const name = publicName(source);
  return {
    name,
    level: SOLO_BOTS.find((bot) => bot.name === source.name)?.level,
    forRound: (terms) => (random) => {
      const [thread] = threads.toSorted((a, b) => a.games - b.games);
      return new ThreadAgent(thread, { source: source.name, name, seed: random.state, isShared }, terms);
    },
  };
}

function httpBot(
  source: Extract<BotSource, { kind: 'http' }>,
  { timeout: most = DEFAULT_TIMEOUT }: BotFlags,
): RoomBot {
  // Servers that were given no name are told apart by their ports.
  const port = isAddress(source.name) ? new URL(source.name).port : '';
  const name = `${publicName(source)} ${port}`.trim();
  const endpoint = new Endpoint(source.address);
  return {
    name,
    forRound({ rules, moveMs, notify }) {
      within(`${name} cannot play`, () => checkDescribable(rules));
      const timeout = Math.min(most, moveMs);
      return () =>
        new HttpPlayer({
          endpoint,
          info: source.info,
          timeout,
          onFault({ step, error }) {
            warn(`${source.name} failed at step ${step}, and its last move was repeated: ${error}`);
            notify(
              `${name} had no move within ${timeout} ms at step ${step}. A lower speed gives it longer.`,
            );
          },
        });
    },
  };
}
