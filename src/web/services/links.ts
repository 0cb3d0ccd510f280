import type { Mode } from '../../engine/rules/rule.ts';
import type { RulesetName } from '../../engine/rules/rulesets.ts';
import { type Link, makeLink, parseLink } from '../../play/links/link.ts';
import { defaultSetup } from '../../play/setup.ts';
import { rememberedSetup } from '../../play/storage/documents/settings.ts';
import { goTo, hrefOf, linkTo } from './router.ts';
import { settings } from './storage.ts';
import { warnOf } from './toasts.ts';

const PAGE_FOR: Record<Mode, string> = { solo: 'play', battle: 'battle' };

/** A ruleset as the person last had it. */
export function rememberedChoice(ruleset: RulesetName): Link {
  return { setup: rememberedSetup(settings.value, ruleset), seed: null };
}

export function addressOf(link: Link): string {
  return linkTo(PAGE_FOR[link.setup.rules.mode], makeLink(link));
}

export function followLink(link: Link): void {
  goTo(PAGE_FOR[link.setup.rules.mode], makeLink(link));
}

/** A game and who plays it, as the Play page's query. */
export function makePlayQuery(link: Link, bot?: string): string {
  return bot === undefined ? makeLink(link) : `${makeLink(link)}&${new URLSearchParams({ watch: bot })}`;
}

/** The Play page, with a bot playing. */
export function watchHref(ruleset: RulesetName, bot: string): string {
  return hrefOf('play', makePlayQuery({ setup: defaultSetup(ruleset), seed: null }, bot));
}

/** Parts a query into a field that is the page's own, such as the bot to watch, and the game. */
export function splitQuery(query: string, name: string): [field: string | undefined, game: string] {
  const fields = new URLSearchParams(query);
  const field = fields.get(name) ?? undefined;
  fields.delete(name);
  return [field, fields.toString()];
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
