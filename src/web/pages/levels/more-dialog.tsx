import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { makeLevel, mapOf } from '../../../play/levels/level.ts';
import { makeLevelCode } from '../../../play/levels/link.ts';
import { bestOf } from '../../../play/levels/progress.ts';
import { describeMarks, describeWin, taskOf } from '../../../play/levels/words.ts';
import { download } from '../../services/files.ts';
import { goTo, linkTo } from '../../services/router.ts';
import { ownLevels, progress } from '../../services/stored/levels.ts';
import { warnOf } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { DeleteDialog } from '../../ui/confirm-dialog.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { LevelDialog } from '../../ui/levels/level-dialog.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { type Chosen, nameOf } from './chosen.ts';
import { editWalls, keepAndPlay } from './navigation.ts';

export function ShareLevel({ chosen: { level, number, query } }: { chosen: Chosen }): JSX.Element {
  return (
    <ShareButton
      makeLink={() => linkTo('levels', number ? query : `level=${makeLevelCode(level)}`)}
      about={`This link ${number ? 'opens this level' : 'carries the whole level, and the run that proves it'}.`}
    />
  );
}

export function MoreDialog({ chosen, onClose }: { chosen: Chosen; onClose: () => void }): JSX.Element {
  const { level, entry, number } = chosen;
  const [next, setNext] = useState<'change' | 'delete'>();
  const best = bestOf(progress.value, level);

  if (next === 'change')
    return <LevelDialog map={mapOf(level)} title={level.title} from={entry} onClose={onClose} />;
  if (next === 'delete' && entry)
    return (
      <DeleteDialog collection={ownLevels} entry={entry} onDeleted={() => goTo('levels')} onClose={onClose} />
    );
  return (
    <Dialog title={nameOf(chosen)} onClose={onClose}>
      <p>{taskOf(level)}</p>
      <p class="quiet">
        {[`★ score ${level.goal}`, describeMarks(level), best && `your best: ${describeWin(level, best)}`]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <div class="level-actions">
        <ShareLevel chosen={chosen} />
        <Button
          icon="download"
          onClick={() => download(`${level.title}.json`, makeLevel(level), 'application/json')}
        >
          Download
        </Button>
        {!entry && (
          <Button icon="plus" onClick={() => keepAndPlay(level).catch(warnOf)}>
            {number ? 'Make a copy' : 'Keep it'}
          </Button>
        )}
        {entry && (
          <>
            <Button icon="rules" onClick={() => setNext('change')}>
              Rules
            </Button>
            <Button icon="pencil" onClick={() => editWalls(mapOf(level), entry.name)}>
              Walls
            </Button>
            <Button icon="bin" onClick={() => setNext('delete')}>
              Delete
            </Button>
          </>
        )}
      </div>
    </Dialog>
  );
}
