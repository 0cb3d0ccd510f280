import type { Mode } from '../../engine/rules/rules.ts';
import type { RulesetName } from '../../engine/rules/rulesets.ts';
import { type Link, makeLink, parseLink } from '../../play/links/link.ts';
import { defaultSetup } from '../../play/setup.ts';
import { goTo, hrefOf, linkTo } from './router.ts';
import { warnOf } from './toasts.ts';

const PAGE_FOR: Record<Mode, string> = { solo: 'play', battle: 'battle' };

export function addressOf(link: Link): string {
  return linkTo(PAGE_FOR[link.setup.rules.mode], makeLink(link));
}

export function followLink(link: Link): void {
  goTo(PAGE_FOR[link.setup.rules.mode], makeLink(link));
}

/** The Play page, with a bot playing. */
export function watchHref(ruleset: RulesetName, bot: string): string {
  return hrefOf(
    'play',
    `${makeLink({ setup: defaultSetup(ruleset), seed: null })}&${new URLSearchParams({ watch: bot })}`,
  );
}

/** Parts the Play page's query into the bot that it asks to watch, and the game. */
export function splitWatch(query: string): { watch: string | null; game: string } {
  const fields = new URLSearchParams(query);
  const watch = fields.get('watch');
  fields.delete('watch');
  return { watch, game: fields.toString() };
}

/** The game that a page's address asks for, if it asks for one that works. Otherwise the person is told why. */
export function readLink(query: string, mode: Mode): Link | undefined {
  if (!query) return undefined;
  try {
    const link = parseLink(query);
    if (link.setup.rules.mode === mode) return link;
    location.replace(addressOf(link));
  } catch (error) {
    warnOf(error, 'This link cannot be opened: ');
  }
  return undefined;
}
