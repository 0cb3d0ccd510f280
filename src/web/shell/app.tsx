import type { ComponentType, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { changeSettings, settings } from '../services/store.ts';
import { IconButton } from '../ui/button.tsx';
import { DropZone } from './drop.tsx';
import { PAGES, type Page, type PageProps } from './pages.ts';
import { hrefOf, type Route, route } from './router.ts';
import { Toasts } from './toasts.tsx';

export function App(): JSX.Element {
  const page = PAGES.find(({ id }) => id === route.value.page) ?? PAGES[0];
  const { muted } = settings.value;
  useEffect(() => {
    document.title = `${page.title} · Serpentry`;
  }, [page]);

  return (
    <>
      <header class="masthead">
        <a class="brand" href={hrefOf(PAGES[0].id)}>
          <img src="./icon.svg" alt="" width="28" height="28" />
          <span>Serpentry</span>
        </a>
        <nav aria-label="Pages">
          {PAGES.map(({ id, title }) => (
            <a key={id} href={hrefOf(id)} aria-current={id === page.id ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <IconButton
          icon={muted ? 'muted' : 'sound'}
          label={muted ? 'Unmute' : 'Mute'}
          onClick={() => changeSettings((old) => ({ ...old, muted: !muted }))}
        />
      </header>
      <main>
        <h1 class="unseen">{page.title}</h1>
        <PageHost page={page} visit={route.value} />
      </main>
      <DropZone />
      <Toasts />
    </>
  );
}

let visits = 0;

function PageHost({ page, visit }: { page: Page; visit: Route }): JSX.Element | null {
  const [content, setContent] = useState<JSX.Element | null>(null);
  useEffect(() => {
    let isCurrent = true;
    const show = (View: ComponentType<PageProps>): void => {
      if (isCurrent) setContent(<View key={++visits} query={visit.query} />);
    };
    page.load().then(
      (module) => show(module.default),
      () => show(LoadFailure),
    );
    return () => {
      isCurrent = false;
    };
  }, [page, visit]);
  return content;
}

function LoadFailure(): JSX.Element {
  return (
    <p class="empty">This page could not be loaded. Check that the server is still running, then reload.</p>
  );
}
