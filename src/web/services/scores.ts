import { useEffect, useState } from 'preact/hooks';
import { ScoreBook } from '../../play/scores.ts';
import { shelf } from './store.ts';

/** The best scores. The page is drawn again once they have been read. */
export function useScoreBook(): ScoreBook {
  const [book] = useState(() => new ScoreBook(shelf));
  const [, redraw] = useState({});
  useEffect(() => void book.load().then(() => redraw({})), [book]);
  return book;
}
