import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Replay } from '../../../engine/replay/replay.ts';
import { caseName, caseOf, type Review } from '../../../play/review/review.ts';
import { describeMoves, namesOf } from '../../../play/review/words.ts';
import { copyText, describeCopy } from '../../services/clipboard.ts';
import { download } from '../../services/files.ts';
import { useLive } from '../../services/live.ts';
import { tell, warn } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';

interface RequestProps {
  readonly replay: Replay;
  readonly step: number;
  readonly review: Review;
  readonly onClose: () => void;
}

/** The board that is shown, as the request that a snake got and the moves that are acceptable. */
export function RequestDialog({ replay, step, review, onClose }: RequestProps): JSX.Element {
  const { analysis, seat, seats } = useLive(review);
  const field = useRef<HTMLTextAreaElement>(null);
  const text = useMemo(() => (analysis ? `${JSON.stringify(caseOf(replay, analysis))}\n` : ''), [analysis]);
  const names = namesOf(replay.result);

  async function copy(): Promise<void> {
    const isCopied = await copyText(text, field.current);
    (isCopied ? tell : warn)(describeCopy(isCopied));
  }

  return (
    <Dialog title={`Step ${step} as a request`} onClose={onClose}>
      <div class="row">
        <select
          class="grow"
          aria-label="Snake"
          value={seat}
          onChange={({ currentTarget }) => review.follow(+currentTarget.value)}
        >
          {seats.map((other) => (
            <option key={other} value={other}>
              {names[other]}
            </option>
          ))}
        </select>
        <Button
          compact
          icon="download"
          disabled={!analysis}
          onClick={() => analysis && download(`${caseName(replay, analysis)}.json`, text, 'application/json')}
        >
          Save
        </Button>
        <Button primary disabled={!analysis} onClick={copy}>
          Copy
        </Button>
      </div>
      <pre class="move-list">{analysis ? describeMoves(analysis).join('\n') : 'Judging its moves…'}</pre>
      <textarea ref={field} class="request-text" aria-label="Request" readOnly rows={4} value={text} />
      <p class="quiet">
        Its <code>acceptable</code> lists the moves that survive, so <code>serpentry ask BOT FILE</code> runs
        it as a test.
      </p>
    </Dialog>
  );
}
