import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { Device } from './device.tsx';
import { FlashingDialog } from './flashing.tsx';
import './microbit.css';

export default function MicrobitPage(): JSX.Element {
  const [isFlashing, setFlashing] = useState(false);
  return (
    <>
      <Device
        bar={
          <Button icon="chip" onClick={() => setFlashing(true)}>
            Put it on a real one
          </Button>
        }
      />
      {isFlashing && <FlashingDialog onClose={() => setFlashing(false)} />}
    </>
  );
}
