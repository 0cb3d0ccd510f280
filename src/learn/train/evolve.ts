import { createRandom, type Random } from '../../base/random.ts';
import type { Network } from '../network/network.ts';
import type { Plan } from './plan.ts';
import { type Policy, type Scorer, scoreAll, trainingSeed } from './scoring.ts';
import type { Trainer, TrainerState } from './trainer.ts';

/** A kind of policy to search among. `beliefs` are the numbers of a distribution over such policies. */
export interface SearchSpace<Genome> {
  readonly stride: number;
  firstBeliefs(): number[];
  draw(beliefs: readonly number[], random: Random): Genome;
  policyOf(genome: Genome): Policy;
  /** Beliefs moved toward the genomes that did best. */
  learn(beliefs: readonly number[], elite: readonly Genome[], generation: number): number[];
  /** The likeliest policy, as a network. */
  networkOf(beliefs: readonly number[]): Network;
}

/** The cross-entropy method: draw many policies, let them all play the same games, and lean toward the best. */
export class Evolution<Genome> implements Trainer {
  count = 0;
  readonly stride: number;
  readonly hasDiverged = false;
  readonly #space: SearchSpace<Genome>;
  readonly #settings: Plan['settings'];
  readonly #scorers: readonly Scorer[];
  #random: Random;
  #beliefs: readonly number[];

  constructor(space: SearchSpace<Genome>, { seed, settings }: Plan, scorers: readonly Scorer[]) {
    this.stride = space.stride;
    this.#space = space;
    this.#settings = settings;
    this.#scorers = scorers;
    this.#random = createRandom(seed);
    this.#beliefs = space.firstBeliefs();
  }

  async advance(_until: number, isStopping: () => boolean): Promise<void> {
    const { population, elite, trials } = this.#settings;
    const random = createRandom(this.#random.state);
    const firstSeed = trainingSeed(random);
    const genomes = Array.from({ length: population }, () => this.#space.draw(this.#beliefs, random));
    const jobs = genomes.map((genome) => ({
      policy: this.#space.policyOf(genome),
      firstSeed,
      games: trials,
    }));
    const totals = await scoreAll(this.#scorers, jobs, isStopping);
    if (!totals) return;

    const ranked = [...genomes.keys()].sort((a, b) => totals[b] - totals[a]);
    const best = ranked.slice(0, Math.ceil((population * elite) / 100)).map((index) => genomes[index]);
    this.#beliefs = this.#space.learn(this.#beliefs, best, this.count++);
    this.#random = random;
  }

  network(): Network {
    return this.#space.networkOf(this.#beliefs);
  }

  save(): TrainerState {
    return { count: this.count, random: this.#random.state, numbers: this.#beliefs, bytes: new Uint8Array() };
  }

  restore({ count, random, numbers }: TrainerState): boolean {
    if (numbers.length !== this.#beliefs.length) return false;
    this.count = count;
    this.#random = createRandom(random);
    this.#beliefs = numbers;
    return true;
  }
}
