import type { JSX, RefObject } from 'preact';
import { IconButton } from '../button.tsx';

export function FullScreenButton({ stage }: { stage: RefObject<HTMLElement | null> }): JSX.Element | null {
  if (!document.fullscreenEnabled) return null;
  const toggle = (): unknown =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : stage.current?.parentElement?.requestFullscreen();
  return (
    <span class="full-screen">
      <IconButton icon="fullScreen" label="Full screen" onClick={toggle} />
    </span>
  );
}
