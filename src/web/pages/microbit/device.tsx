import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type Direction, LEFT, RIGHT } from '../../../engine/board/direction.ts';
import type { Frame } from '../../../pixels/frame.ts';
import { pressKey } from '../../../play/input/commands.ts';
import { CONFIRM_KEYS, PAUSE_KEY } from '../../../play/input/keys.ts';
import type { Match } from '../../../play/match/match.ts';
import { seatsFor } from '../../../play/match/seats.ts';
import { defaultSetup } from '../../../play/setup.ts';
import { headline } from '../../../play/words.ts';
import { drawLeds, drawScrollingScore, FULL_BRIGHTNESS } from '../../../views/leds.ts';
import { pollPads } from '../../services/gamepads.ts';
import { useFrames, usePageKeys, usePauseWhenAway } from '../../services/hooks.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { prefersStill } from '../../services/media.ts';
import { useBestScores } from '../../services/scores.ts';
import { onPress } from '../../ui/button.tsx';
import { Figure } from '../../ui/game/hud.tsx';
import { usePageMatch } from '../../ui/game/page-match.ts';

const SETUP = defaultSetup('microbit');
const OPTIONS = {
  page: 'microbit',
  query: '',
  setup: SETUP,
  seats: seatsFor(SETUP.rules),
  seed: null,
  isSilent: true,
};
const SCROLL_MS = 150;
const READY_MS = 1000;

const KEYS = new Map<string, Direction>([
  ['KeyA', LEFT],
  ['ArrowLeft', LEFT],
  ['KeyB', RIGHT],
  ['KeyD', RIGHT],
  ['ArrowRight', RIGHT],
]);

const LEDS = [...Array(25).keys()];

/** A micro:bit that plays on the engine. */
export function Device(): JSX.Element {
  const scores = useBestScores();
  const overSince = useRef(0);
  const { match } = usePageMatch(OPTIONS);
  useLive(match);
  const leds = useRef<Frame>(drawLeds(match.position));
  const { score } = match.position.snakes[0];

  function press(move: Direction): void {
    if (match.phase === 'over') match.confirm();
    else match.steer(0, move);
  }

  usePauseWhenAway(match);
  usePageKeys(({ code, repeat }) => {
    const move = KEYS.get(code);
    if (move === undefined && code !== PAUSE_KEY && !CONFIRM_KEYS.includes(code)) return false;
    if (!repeat && move !== undefined) press(move);
    else if (!repeat) pressKey(match, code, new Map());
    return true;
  });
  useFrames((now) => {
    for (const { button } of pollPads()) if (button === LEFT || button === RIGHT) press(button);
    // Like the real one, it shows each later game's start for a moment and then sets off.
    if (match.roundNumber > 1 && match.phase === 'ready' && match.phaseMs >= READY_MS) match.resume();
    match.tick(now);
    if (!match.canDismiss) overSince.current = now;
    const isScrolling = match.canDismiss && !prefersStill.value;
    const columns = Math.floor((now - overSince.current) / SCROLL_MS);
    leds.current = isScrolling ? drawScrollingScore(score, columns) : drawLeds(match.position);
    markChanged(match, `${match.phase} ${leds.current.pixels}`);
  });

  const button = (name: string, move: Direction, turn: string): JSX.Element => (
    <button
      type="button"
      class={`push ${turn}`}
      aria-label={`Button ${name}: turn ${turn}`}
      {...onPress(() => press(move))}
    >
      <span>{name}</span>
    </button>
  );
  return (
    <section class="device" aria-label="The micro:bit" data-phase={match.phase}>
      <div class="hud">
        <Figure label="Score">{score}</Figure>
        <Figure label="Best">{scores.bestUnder(SETUP)}</Figure>
      </div>
      <div class="circuit">
        {button('A', LEFT, 'left')}
        <div class="leds" role="img" aria-label="The 25 LEDs">
          {LEDS.map((led) => (
            <i key={led} style={{ '--lit': leds.current.pixels[led] / FULL_BRIGHTNESS }} />
          ))}
        </div>
        {button('B', RIGHT, 'right')}
        <div class="pins" aria-hidden="true">
          {['0', '1', '2', '3V', 'GND'].map((pin) => (
            <span key={pin}>{pin}</span>
          ))}
        </div>
      </div>
      <p role="status">{statusOf(match)}</p>
      <p class="quiet">
        Click or touch the buttons, or use <kbd>A</kbd> and <kbd>B</kbd>, or <kbd>←</kbd> and <kbd>→</kbd>.
        The dim light is the food.
      </p>
    </section>
  );
}

function statusOf(match: Match): string {
  if (match.phase === 'over') return `${headline(match.round.replay)} · a button starts again`;
  if (match.phase === 'paused') return 'Paused · a button resumes';
  return match.phase === 'ready'
    ? 'The snake faces up. A turns left and B turns right.'
    : 'Fill all 25 lights to win';
}
