import { Events } from '../../../../engine/core/events.ts';
import { GOLDEN_POINTS } from '../../../../engine/core/modes/golden.ts';
import { POISON_COST } from '../../../../engine/core/modes/poison.ts';
import { type Position, speedOf } from '../../../../engine/core/position.ts';
import type { Brush } from '../brush.ts';
import { centreOf, colourOf, type Scene } from '../scene.ts';
import { Bursts } from './bursts.ts';
import { Signs } from './signs.ts';

/** How far into a step the nose reaches the food. */
const BITE = 0.4;

/** Steps a second beyond which a usual display cannot show each one. */
const RACING_SPEED = 60;

/** What the modes do to a snake, and how each is marked. */
const EFFECTS = [
  [Events.golden, `+${GOLDEN_POINTS}`, 'gold'],
  [Events.poisoned, `−${POISON_COST}`, 'poison'],
  [Events.unlocked, '', 'gold'],
] as const;

/** The sparks and words that mark what has just happened. */
export class Effects {
  readonly bursts = new Bursts();
  readonly signs = new Signs();

  markStep({ palette, time }: Brush, scene: Scene, now: number): void {
    const { position } = scene;
    for (const { seat, head, tail, events, lives } of position.snakes) {
      const at = centreOf(position, position.rules.swapEnds && events & Events.turnedOver ? tail : head);
      for (const [event, text, colour] of isRacing(scene) ? [] : EFFECTS) {
        if (!(events & event)) continue;
        this.bursts.add({ at, colour: palette[colour], reach: 1.6, startsAt: time });
        if (text) this.signs.add({ at, text, colour: palette[colour], startsAt: now });
      }
      if (events & Events.ate && lives > 0 && !isRacing(scene)) {
        const colour = position.rules.mode === 'solo' ? palette.food : palette.prize;
        this.bursts.add({ at, colour, reach: 1.1, startsAt: time + (1000 * BITE) / shownSpeed(scene) });
      }
      if (events & Events.died && lives === 0) {
        this.bursts.add({ at, colour: colourOf(position, seat, palette), reach: 2, startsAt: time });
      }
    }
  }

  cheer({ palette }: Brush, position: Position, text: string, now: number): void {
    const at = centreOf(position, position.snakes[0].head);
    this.signs.add({ at, text, colour: palette.gold, startsAt: now });
    this.bursts.add({ at, colour: palette.gold, reach: 3, startsAt: now });
  }
}

function shownSpeed({ position, speedFactor = 1 }: Scene): number {
  return speedFactor * speedOf(position);
}

/** Whether so many steps go by in a frame that there is no motion to follow and no meal to celebrate. */
export function isRacing(scene: Scene): boolean {
  return shownSpeed(scene) > Math.max(RACING_SPEED, speedOf(scene.position));
}
