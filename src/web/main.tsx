import { render } from 'preact';
import { loadSettings } from './services/store.ts';
import { App } from './shell/app.tsx';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/stage.css';

loadSettings().then(() => render(<App />, document.getElementById('app') as HTMLElement));
