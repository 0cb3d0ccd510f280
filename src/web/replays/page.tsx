import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { parseReplay, type Replay } from '../../engine/replay.ts';
import { openGame } from '../../play/history.ts';
import { readFile } from '../services/files.ts';
import { shelf } from '../services/store.ts';
import { useDroppedFile } from '../shell/drop.tsx';
import type { PageProps } from '../shell/pages.ts';
import { forgetQuery } from '../shell/router.ts';
import { warn, warnOf } from '../shell/toasts.tsx';
import { GameList } from './list.tsx';
import { ReplayViewer } from './viewer.tsx';
import './replays.css';

export default function ReplaysPage({ query }: PageProps): JSX.Element | null {
  const wanted = new URLSearchParams(query).get('game');
  const [replay, setReplay] = useState<Replay | 'opening' | undefined>(wanted ? 'opening' : undefined);

  function show(next: Replay | undefined): void {
    forgetQuery();
    setReplay(next);
  }

  const openFile = (file: File): void => void readFile(file, parseReplay).then(show, warnOf);
  useDroppedFile('replays', openFile);
  useEffect(() => {
    if (!wanted) return;
    void openGame(shelf, +wanted).then((game) => {
      if (!game) warn('That game is not in this browser. To pass a game on, download it.');
      setReplay(game);
    });
  }, [wanted]);

  if (replay === 'opening') return null;
  return replay ? (
    <ReplayViewer replay={replay} onBack={() => show(undefined)} />
  ) : (
    <GameList onFile={openFile} />
  );
}
