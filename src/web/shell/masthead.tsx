import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hrefOf } from '../services/router.ts';
import { settings } from '../services/storage.ts';
import { Icon, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { GROUPS, PAGES, type Page } from './pages.ts';
import './masthead.css';

/** The pages in their groups, in a row where there is room, and otherwise the first three, with all of them behind a button. */
export function Masthead({ page }: { page: Page }): JSX.Element {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { muted } = settings.value;
  const linkTo = ({ id, title, about }: Page): JSX.Element => (
    <a
      key={id}
      href={hrefOf(id)}
      title={about}
      aria-current={id === page.id ? 'page' : undefined}
      onClick={() => setMenuOpen(false)}
    >
      {title} <span class="quiet">{about}</span>
    </a>
  );
  const linksOf = (group: Page['group']): JSX.Element[] =>
    PAGES.filter((other) => other.group === group).map(linkTo);
  return (
    <header class="masthead">
      <a class="brand" href={hrefOf(PAGES[0].id)} aria-label="Serpentry">
        <img src="./icon.svg" alt="" width="28" height="28" />
        <span>Serpentry</span>
      </a>
      <nav class="page-row" aria-label="Pages">
        {GROUPS.map((group) => (
          <fieldset key={group} aria-label={group}>
            {linksOf(group)}
          </fieldset>
        ))}
      </nav>
      {isMenuOpen && (
        <Dialog title="Pages" onClose={() => setMenuOpen(false)}>
          <nav class="page-menu" aria-label="All pages">
            {GROUPS.map((group) => (
              <section key={group}>
                <h3>{group}</h3>
                {linksOf(group)}
              </section>
            ))}
          </nav>
        </Dialog>
      )}
      <button
        type="button"
        class="button page-button"
        aria-haspopup="dialog"
        onClick={() => setMenuOpen(true)}
      >
        <Icon name="menu" /> <span>Pages</span>
      </button>
      <IconButton
        icon={muted ? 'muted' : 'sound'}
        label={muted ? 'Unmute' : 'Mute'}
        onClick={() => settings.change((old) => ({ ...old, muted: !muted }))}
      />
    </header>
  );
}
