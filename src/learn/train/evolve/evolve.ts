import { createRandom, type Random } from '../../../base/random.ts';
import type { Network } from '../../network/network.ts';
import { type Policy, type Scorer, scoreAll } from '../jobs.ts';
import type { Plan } from '../plan/plan.ts';
import { trainingSeed } from '../scoring.ts';
import type { Trainer, TrainerState } from '../trainer.ts';

/** A kind of policy to search among. A `distribution` over such policies is given by its parameters. */
export interface SearchSpace<Genome> {
  readonly stride: number;
  initialDistribution(): number[];
  sample(distribution: readonly number[], random: Random): Genome;
  policyOf(genome: Genome): Policy;
  /** The distribution, moved toward the genomes that did best. */
  update(distribution: readonly number[], elite: readonly Genome[], generation: number): number[];
  /** The likeliest policy, as a network. */
  networkOf(distribution: readonly number[]): Network;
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
  #distribution: readonly number[];

  constructor(space: SearchSpace<Genome>, { seed, settings }: Plan, scorers: readonly Scorer[]) {
    this.stride = space.stride;
    this.#space = space;
    this.#settings = settings;
    this.#scorers = scorers;
    this.#random = createRandom(seed);
    this.#distribution = space.initialDistribution();
  }

  async advance(_until: number, isStopping: () => boolean): Promise<void> {
    const { population, elite, trials } = this.#settings;
    const random = createRandom(this.#random.state);
    const firstSeed = trainingSeed(random);
    const genomes = Array.from({ length: population }, () => this.#space.sample(this.#distribution, random));
    const jobs = genomes.map((genome) => ({
      policy: this.#space.policyOf(genome),
      firstSeed,
      games: trials,
    }));
    const totals = await scoreAll(this.#scorers, jobs, isStopping);
    if (!totals) return;

    const ranked = [...genomes.keys()].sort((a, b) => totals[b] - totals[a]);
    const best = ranked.slice(0, Math.ceil((population * elite) / 100)).map((index) => genomes[index]);
    this.#distribution = this.#space.update(this.#distribution, best, this.count++);
    this.#random = random;
  }

  network(): Network {
    return this.#space.networkOf(this.#distribution);
  }

  save(): TrainerState {
    return {
      count: this.count,
      random: this.#random.state,
      numbers: this.#distribution,
      bytes: new Uint8Array(),
    };
  }

  restore({ count, random, numbers }: TrainerState): boolean {
    if (numbers.length !== this.#distribution.length) return false;
    this.count = count;
    this.#random = createRandom(random);
    this.#distribution = numbers;
    return true;
  }
}
