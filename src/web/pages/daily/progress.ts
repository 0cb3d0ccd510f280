import type { Progress } from '../../../play/daily/progress.ts';
import { DAILY } from '../../../play/storage/documents/daily.ts';
import { storage, stored } from '../../services/storage.ts';

export const progress = stored(/^daily$/, DAILY.initial, () => storage.load(DAILY));

export function changeProgress(change: (old: Progress) => Progress): void {
  progress.value = change(progress.value);
  void storage.update(DAILY, change);
}
