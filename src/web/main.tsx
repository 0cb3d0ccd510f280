import { Component, render } from 'preact';
import { registerOfflineUse } from './services/offline.ts';
import { loadSettings } from './services/storage.ts';
import { App } from './shell/app.tsx';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/stage.css';

// Signals would skip a component whose props are the same objects, but rounds and editors change in place.
Component.prototype.shouldComponentUpdate = () => true;

registerOfflineUse();
loadSettings().then(() => render(<App />, document.getElementById('app') as HTMLElement));
