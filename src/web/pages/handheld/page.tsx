import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp } from '../../../base/clamp.ts';
import { HEIGHT, WIDTH } from '../../../handheld/canvas.ts';
import { KEYBOARD } from '../../../handheld/controls.ts';
import { FUNCTION_KEYS, GAME_KEYS } from '../../../handheld/game.ts';
import { Device, type Key } from '../../../handheld/index.ts';
import type { Frame } from '../../../pixels/frame.ts';
import { deviceOptionsFrom, followBests } from '../../../play/storage/handheld.ts';
import { PixelScreen } from '../../board/pixel-screen.tsx';
import { usePauseWhenAway, useWindowEvent } from '../../services/hooks.ts';
import { connectedPads } from '../../services/input/gamepads.ts';
import { usePageKeys } from '../../services/input/keys.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { isTouchScreen } from '../../services/media.ts';
import { playBeep } from '../../services/sound.ts';
import { storage } from '../../services/storage.ts';
import { useAutosave } from '../../services/stored/unfinished.ts';
import { tell, warn } from '../../services/toasts.ts';
import { Button, Icon } from '../../ui/button.tsx';
import { PlainHttpNotice } from '../../ui/plain-http.tsx';
import { Stage } from '../../ui/stage.tsx';
import { DeviceAutosave } from './autosave.ts';
import { keysHeldOn } from './gamepad-keys.ts';
import { Stick } from './sticks.tsx';
import './handheld.css';

const LCD_SIZE = { width: WIDTH, height: HEIGHT };
/** With its frame and the strip above it. */
const BEZEL_SHAPE = { width: WIDTH, height: HEIGHT + 11 };
const LCD_COLOURS = [0xb9cba0, 0x1d281b];

/** Degrees of tilt that push as hard as the stick does. */
const FULL_TILT = 20;

export default function HandheldPage(): JSX.Element | null {
  const [device, setDevice] = useState<Device>();
  useEffect(() => void deviceOptionsFrom(storage).then((options) => setDevice(new Device(options))), []);
  return device ? <Console device={device} /> : null;
}

function Console({ device }: { device: Device }): JSX.Element {
  useLive(device);
  useAutosave(useMemo(() => new DeviceAutosave(device), [device]));
  usePauseWhenAway(device);
  useEffect(() => followBests(storage, device), [device]);
  const last = useRef({ hertz: 0, padKeys: [] as Key[] });
  /** How the phone was held when tilt was turned on, which counts as level. */
  const level = useRef<[number, number] | 'wanted'>(undefined);

  usePageKeys(({ code, repeat }) => {
    const key = KEYBOARD.get(code);
    if (key && !repeat) device.press(key);
    return key !== undefined;
  });
  useWindowEvent('keyup', ({ code }) => {
    const key = KEYBOARD.get(code);
    if (key) device.release(key);
  });
  useWindowEvent('blur', () => {
    for (const key of KEYBOARD.values()) device.release(key);
  });
  useWindowEvent('deviceorientation', ({ gamma, beta }) => {
    if (!level.current || gamma === null || beta === null) return;
    if (level.current === 'wanted') level.current = [gamma, beta];
    const [x, y] = [gamma - level.current[0], beta - level.current[1]].map((degrees) =>
      clamp(degrees / FULL_TILT, -1, 1),
    );
    const turn = (screen.orientation.angle * Math.PI) / 180;
    // Every change of tilt is saved with the game, so a sensor's trembling is rounded away.
    const rounded = (tilt: number): number => Math.round(tilt * 50) / 50;
    device.tilt(
      rounded(x * Math.cos(turn) + y * Math.sin(turn)),
      rounded(y * Math.cos(turn) - x * Math.sin(turn)),
    );
  });

  async function startTilt(): Promise<void> {
    const sensor = window.DeviceOrientationEvent as unknown as
      | { requestPermission?(): Promise<string> }
      | undefined;
    if (!sensor || (await sensor.requestPermission?.().catch(() => 'denied')) === 'denied') {
      warn('Tilt needs a sensor and your permission. The right stick rolls the ball too.');
      return;
    }
    level.current = 'wanted';
    tell('The way you are holding it now counts as level.');
  }

  function nextFrame(now: number): Frame {
    const padKeys = connectedPads().flatMap(keysHeldOn);
    for (const key of padKeys) if (!last.current.padKeys.includes(key)) device.press(key);
    for (const key of last.current.padKeys) if (!padKeys.includes(key)) device.release(key);
    device.advanceTo(now);
    if (device.hertz > 0 && device.hertz !== last.current.hertz) playBeep(device.hertz);
    last.current = { hertz: device.hertz, padKeys };
    markChanged(
      device,
      `${device.time()} ${device.areEyesLit} ${device.isStopped} ${device.isAsleep} ${device.isPaused} ${device.overlay?.state}`,
    );
    return device.frame;
  }

  const eye = <i class={device.areEyesLit ? 'eye lit' : 'eye'} />;
  const sticks = (
    <div class="sticks">
      <Stick
        device={device}
        keys={FUNCTION_KEYS}
        names={['Menu', 'Stop', 'Prev', 'Next', 'Cancel']}
        caps={['W', 'S', 'A', 'D', 'Esc']}
      />
      <Stick
        device={device}
        keys={GAME_KEYS}
        names={['Up', 'Down', 'Left', 'Right', 'OK']}
        caps={['↑', '↓', '←', '→', 'Enter']}
      />
    </div>
  );
  return (
    <>
      <Stage
        class="console"
        shape={BEZEL_SHAPE}
        data-state={device.isPaused ? 'paused' : device.overlay?.state}
        bar={
          <div class="eyes">
            {eye} SERPENTRY {eye}
          </div>
        }
        hud={
          <>
            <p class="hint">
              Press OK twice for the seven games.
              {!isTouchScreen.value && " A gamepad's sticks work too, with A for OK and B for Cancel."}
            </p>
            {isTouchScreen.value && isSecureContext && <Button onClick={startTilt}>Use tilt</Button>}
          </>
        }
        controls={sticks}
      >
        <div class="lcd">
          <p class="strip">
            <Icon name={device.isStopped ? 'muted' : 'sound'} />
            <span>{statusOf(device)}</span>
            <span>{device.time()}</span>
          </p>
          <PixelScreen label="The display" size={LCD_SIZE} colours={LCD_COLOURS} frame={nextFrame} />
        </div>
      </Stage>
      {isTouchScreen.value && (
        <PlainHttpNotice withheld="tilt, so roll the maze's ball with the right stick" />
      )}
    </>
  );
}

function statusOf({ isAsleep, isPaused, overlay }: Device): string | undefined {
  if (isAsleep) return 'Asleep: press any key';
  return isPaused ? 'Paused: press any key' : overlay?.definition.label;
}
