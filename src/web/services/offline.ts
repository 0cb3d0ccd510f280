import { registerSW } from 'virtual:pwa-register';
import { signal } from '@preact/signals';
import { offer } from './toasts.ts';

/** Whether the whole app is in the browser's cache. `insecure` is plain HTTP from another device. */
export const offline = signal<'insecure' | 'unavailable' | 'saving' | 'ready'>('saving');

/** The browser's own way to install the app, for as long as it offers one. */
export const installPrompt = signal<(() => void) | undefined>(undefined);

export function registerOfflineUse(): void {
  if (!isSecureContext || !('serviceWorker' in navigator)) {
    offline.value = isSecureContext ? 'unavailable' : 'insecure';
    return;
  }
  // A new version waits to be asked, so that it never cuts into a game or a training run.
  const update = registerSW({
    onNeedRefresh: () => offer('A new version is ready. All your data stays.', 'Update', () => void update()),
    onRegisterError() {
      offline.value = 'unavailable';
    },
  });
  void navigator.serviceWorker.ready.then(() => {
    offline.value = 'ready';
  });
  addEventListener('beforeinstallprompt', (event) => {
    installPrompt.value = () => {
      installPrompt.value = undefined;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
}
