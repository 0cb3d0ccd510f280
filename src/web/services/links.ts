import { InputError } from '../../engine/errors.ts';
import type { Mode } from '../../engine/rules.ts';
import { RuleError } from '../../engine/setup.ts';
import { type Link, makeLink, parseLink } from '../../play/setup.ts';
import { goTo, linkTo } from '../shell/router.ts';
import { warn } from '../shell/toasts.tsx';
import { describe } from '../ui/rules-form.tsx';

const PAGE_FOR: Record<Mode, string> = { solo: 'play', battle: 'battle' };

export function addressOf(link: Link): string {
  return linkTo(PAGE_FOR[link.setup.rules.mode], makeLink(link));
}

export function followLink(link: Link): void {
  goTo(PAGE_FOR[link.setup.rules.mode], makeLink(link));
}

/** The game that a page's address asks for, if it asks for one that works. Otherwise the person is told why. */
export function readLink(query: string, mode: Mode): Link | undefined {
  if (!query) return undefined;
  try {
    const link = parseLink(query);
    if (link.setup.rules.mode === mode) return link;
    location.replace(addressOf(link));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`This link cannot be opened: ${error instanceof RuleError ? describe(error) : `${error.message}.`}`);
  }
  return undefined;
}
