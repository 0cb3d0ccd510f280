import { useEffect, useState } from 'preact/hooks';
import { BestScores } from '../../play/storage/scores.ts';
import { markChanged, useLive } from './live.ts';
import { storage } from './storage.ts';

/** The best scores. The page is drawn again once they have been read. */
export function useBestScores(): BestScores {
  const [book] = useState(() => new BestScores(storage));
  useEffect(() => void book.load().then(() => markChanged(book)), [book]);
  return useLive(book);
}
