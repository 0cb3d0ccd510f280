import { type Answer, DEFAULT_TIMEOUT, parseAnswer } from '../../../arena/answers.ts';
import type { Case } from '../../../arena/cases.ts';
import { InputError } from '../../../base/errors.ts';
import { type BotFlags, type BotSource, makeBots } from '../../bots/bots.ts';
import { Endpoint } from '../../bots/http/endpoint.ts';
import { notify } from '../../bots/http/player.ts';
import { RequestPlayer } from '../../bots/request-player.ts';

/** Asks as if in a game of its own. Throws an `InputError` that says what the bot did, if that was no move. */
export type Asker = (question: Case) => Promise<Answer & { readonly latency: number }>;

export async function askerFor(source: BotSource, flags: BotFlags): Promise<Asker> {
  if (source.kind === 'http') return httpAsker(new Endpoint(source.address), flags.timeout);
  let fault: string | undefined;
  const { bots } = await makeBots([source], flags, (_, { error }) => {
    fault = error;
  });
  return async ({ request }) => {
    fault = undefined;
    const asked = performance.now();
    const move = new RequestPlayer(bots[0].bot).move(request);
    if (fault) throw new InputError(fault);
    return { move, shout: '', latency: Math.round(performance.now() - asked) };
  };
}

function httpAsker(endpoint: Endpoint, given: number | undefined): Asker {
  return async ({ request, json }) => {
    const timeout = given ?? (request.game.timeout || DEFAULT_TIMEOUT);
    const { game } = json as { game?: object };
    const text = JSON.stringify(given === undefined ? json : { ...json, game: { ...game, timeout } });
    // A bot that keeps notes by game fails on a move of one that it has not seen start.
    await notify({ endpoint, timeout }, 'start', text);
    const asked = performance.now();
    try {
      return {
        ...parseAnswer(await endpoint.post('move', text, timeout)),
        latency: Math.round(performance.now() - asked),
      };
    } finally {
      await notify({ endpoint, timeout }, 'end', text);
    }
  };
}
