import { realClock } from '../../play/match/clock.ts';

export interface Rate {
  /** What can be spent at once. */
  readonly burst: number;
  readonly perSecond: number;
}

export class TokenBucket {
  readonly #rate: Rate;
  #tokens: number;
  #filledAt = realClock();

  constructor(rate: Rate) {
    this.#rate = rate;
    this.#tokens = rate.burst;
  }

  get tokens(): number {
    const now = realClock();
    const { burst, perSecond } = this.#rate;
    this.#tokens = Math.min(burst, this.#tokens + (perSecond * (now - this.#filledAt)) / 1000);
    this.#filledAt = now;
    return this.#tokens;
  }

  /** It may go into debt, and a negative cost is a refund. */
  spend(cost: number): void {
    this.#tokens = this.tokens - cost;
  }

  trySpend(cost = 1): boolean {
    const canAfford = this.tokens >= cost;
    if (canAfford) this.#tokens -= cost;
    return canAfford;
  }
}

const SWEEP_MS = 10_000;

/** A bucket for each address. One that has filled up again is forgotten. */
export class RateLimit {
  readonly #rate: Rate;
  readonly #buckets = new Map<string, TokenBucket>();

  constructor(rate: Rate) {
    this.#rate = rate;
    setInterval(() => {
      for (const [address, { tokens }] of this.#buckets)
        if (tokens >= rate.burst) this.#buckets.delete(address);
    }, SWEEP_MS).unref();
  }

  of(address: string): TokenBucket {
    const bucket = this.#buckets.get(address) ?? new TokenBucket(this.#rate);
    this.#buckets.set(address, bucket);
    return bucket;
  }
}
