import { isContest } from './boards.ts';
import type { Plan, PlanText } from './plan.ts';

/** What a run plays, in a few words. Runs with the same words have scores that can be compared. */
export function describeGames({ ruleset, rules, map, boards, against }: PlanText): string {
  const changes = Object.entries(rules).map(([rule, text]) => (rule === 'size' ? text : `${rule} ${text}`));
  const base = ruleset ?? (rules.size || map || boards ? [] : '32x24');
  const mix = boards === undefined ? [] : `a mix of ${boards.split(',').length} boards`;
  const parts = [mix, base, changes, map ? 'a map' : []].flat().join(', ');
  return against ? `${parts} against ${[...new Set(against.split(','))].join(' and ')}` : parts;
}

/** A run's final score, and then what it was measured on. */
export function describeScore({ boards, against }: Plan, score: number, games: number): [string, string] {
  const rivals = [...new Set(against.map((name) => (name === 'self' ? 'slime' : name)))].join(' and ');
  if (boards.every(isContest))
    return [`Won ${score.toFixed(1)}%`, `of ${games} unseen games against ${rivals}`];
  if (boards.length === 1) return [`Mean score ${score.toFixed(1)}`, `over ${games} unseen games`];
  return [
    `Filled ${rivals && 'or won '}${score.toFixed(1)}%`,
    `on average over ${games} unseen games${rivals && `, with ${rivals} as rivals`}`,
  ];
}
