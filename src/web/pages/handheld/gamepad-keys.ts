import { DIRECTION_NAMES, directionNamed } from '../../../engine/board/direction.ts';
import { FUNCTION_KEYS, GAME_KEYS } from '../../../handheld/game.ts';
import type { Key } from '../../../handheld/index.ts';
import { LEFT_STICK, type PadInput, RIGHT_STICK } from '../../../play/input/gamepad.ts';
import type { ConnectedPad } from '../../services/input/gamepads.ts';

/** A gamepad's two sticks are the device's two sticks, and whatever else steers is the right one. */
export function keysHeldOn({ decoder, bindings }: ConnectedPad): Key[] {
  const held = (key: Key, inputs: readonly PadInput[]): Key[] =>
    inputs.some((input) => decoder.inputs.has(input)) ? [key] : [];
  // Elsewhere these axes may be triggers, and these buttons anything.
  const ifStandard = (input: PadInput): PadInput[] => (decoder.isStandard ? [input] : []);
  const pushed = DIRECTION_NAMES.flatMap((name) => {
    const way = directionNamed(name);
    const stick = LEFT_STICK[name];
    const others = [...bindings[name].filter((input) => input !== stick), ...ifStandard(RIGHT_STICK[name])];
    // Games come first on a gamepad that has only the one stick.
    if (others.length === 0) return held(GAME_KEYS[way], [stick]);
    return [...held(FUNCTION_KEYS[way], [stick]), ...held(GAME_KEYS[way], others)];
  });
  return [
    ...pushed,
    ...held('OK', [...bindings.confirm, ...ifStandard('button 11')]),
    ...held('CANCEL', [...bindings.back, ...ifStandard('button 10')]),
    ...held('MENU', bindings.pause),
  ];
}
