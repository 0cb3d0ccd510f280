import type { Player } from '../engine/core/player.ts';
import type { Position } from '../engine/core/position.ts';
import type { Remarks, Replay, RequestFields } from '../engine/replay/replay.ts';

/** A player that may be slow or far away. It is asked ahead of each step, and its `turn` then answers at once. */
export interface Agent extends Player {
  /** These three are for one that speaks Battlesnake's API. */
  readonly remarks?: Remarks;
  readonly customizations?: Customizations;
  /** What it was told of the game at its start. */
  readonly requests?: RequestFields;
  /** Each of these keeps to the agent's deadline, and none fails. */
  start(position: Position, seat: number, seating: Seating): Promise<void>;
  ask(position: Position, seat: number, seating: Seating): Promise<void>;
  end(position: Position, seat: number, seating: Seating): Promise<void>;
}

/** Who is in a game. */
export interface Seating {
  readonly gameId: string;
  readonly names: readonly string[];
  /** By seat, as they stood before this step's questions. */
  readonly lastAnswers: readonly (LastAnswer | undefined)[];
}

export interface LastAnswer {
  readonly latency: number;
  readonly shout: string;
  readonly customizations: Customizations;
}

export interface Customizations {
  readonly color: string;
  readonly head: string;
  readonly tail: string;
}

export function isAgent(player: Player): player is Agent {
  return 'ask' in player;
}

/** Asks all of one game's agents at once. */
export class AgentDriver {
  readonly #agents: readonly (Agent | undefined)[];
  readonly #names: readonly string[];
  /** Not from the seed: a bot that keeps notes by game must never meet an id twice. */
  readonly #gameId = crypto.randomUUID();
  #isUnderWay = false;
  #question: { readonly steps: number; isAnswered: boolean } | undefined;

  /** Undefined for a game that has no agent. */
  static of(players: readonly Player[], names: readonly (string | null)[]): AgentDriver | undefined {
    return players.some(isAgent) ? new AgentDriver(players, names) : undefined;
  }

  private constructor(players: readonly Player[], names: readonly (string | null)[]) {
    this.#agents = players.map((player) => (isAgent(player) ? player : undefined));
    this.#names = names.map((name) => name ?? 'person');
  }

  /** What a replay keeps of them. */
  get record(): Required<Pick<Replay, 'remarks'>> & Pick<Replay, 'requests'> {
    const remarks = this.#agents.map((agent) => agent?.remarks ?? null);
    return { remarks, requests: this.#agents.find((agent) => agent?.requests)?.requests };
  }

  /** Once this is done, the next step can be played. */
  async ask(position: Position): Promise<void> {
    if (!this.#isUnderWay) {
      this.#isUnderWay = true;
      await this.#tellAll('start', position);
    }
    await this.#tellAll('ask', position);
  }

  /** `ask` for a caller that cannot wait, and looks again on each frame. */
  haveAnswered(position: Position): boolean {
    if (this.#question?.steps === position.steps) return this.#question.isAnswered;
    const question = { steps: position.steps, isAnswered: false };
    this.#question = question;
    void this.ask(position).then(() => {
      question.isAnswered = true;
    });
    return false;
  }

  async end(position: Position): Promise<void> {
    if (!this.#isUnderWay) return;
    this.#isUnderWay = false;
    await this.#tellAll('end', position);
  }

  #tellAll(message: 'start' | 'ask' | 'end', position: Position): Promise<unknown> {
    const lastAnswers = this.#agents.map((agent) => agent && lastAnswerOf(agent));
    const seating = { gameId: this.#gameId, names: this.#names, lastAnswers };
    return Promise.all(
      position.snakes.map(({ seat, lives }) =>
        lives > 0 || message === 'end' ? this.#agents[seat]?.[message](position, seat, seating) : undefined,
      ),
    );
  }
}

function lastAnswerOf({ remarks, customizations }: Agent): LastAnswer | undefined {
  if (!remarks || !customizations) return undefined;
  const { latencies, shouts } = remarks;
  return { latency: latencies.at(-1) ?? 0, shout: shouts[latencies.length] ?? '', customizations };
}
