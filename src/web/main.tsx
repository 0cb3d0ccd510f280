import { render } from 'preact';
import { ignoreStrayDoubleClicks, trackPointedControl } from './services/keys.ts';
import { registerOfflineUse } from './services/offline.ts';
import { finishWrites, ROOM_KEY, settings, unlessBlocked } from './services/storage.ts';
import { warnNotLoaded } from './services/toasts.ts';
import { surviveTranslation } from './services/translation.ts';
import { App } from './shell/app.tsx';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/forms.css';
import './styles/shell.css';
import './styles/stage.css';
import './styles/hud.css';
import './styles/board.css';
import './styles/pads.css';
// It is where nearly every visit begins, so it comes with the shell.
import './pages/play/page.tsx';

registerOfflineUse();
ignoreStrayDoubleClicks();
trackPointedControl();
const root = document.getElementById('app') as HTMLElement;
surviveTranslation(root);
settings.refresh().then(() => {
  render(<App />, root);
  finishWrites().catch(warnNotLoaded);
  // A duplicated tab has the same session storage, and must not take the seat.
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (load?.type === 'reload' && unlessBlocked(() => sessionStorage.getItem(ROOM_KEY)))
    import('./pages/friends/visit.ts').then(({ resumeVisit }) => resumeVisit(), warnNotLoaded);
});
