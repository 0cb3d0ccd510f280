import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface ShareProps {
  readonly link: string;
  /** What whoever opens the link will get. */
  readonly promise: string;
  readonly onClose: () => void;
}

export function ShareDialog({ link, promise, onClose }: ShareProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [status, setStatus] = useState('');
  const isLocal = /^(127\.|localhost$|\[::1\])/.test(location.hostname);

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setStatus('Copied.');
    } catch {
      setStatus('The browser would not copy it. It is selected: copy it yourself.');
    }
  }

  return (
    <Dialog title="Share" onClose={onClose}>
      <p>{promise}</p>
      <div class="row">
        <input ref={field} class="grow" aria-label="Link" readOnly value={link} />
        <Button primary onClick={copy}>
          Copy
        </Button>
      </div>
      <p class="quiet" role="status">
        {status ||
          (isLocal && 'This address is your own computer, so a friend needs Serpentry running on theirs.')}
      </p>
    </Dialog>
  );
}
