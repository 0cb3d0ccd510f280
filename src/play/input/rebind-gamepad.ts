import { PAD_ACTIONS, type PadAction, type PadBindings, type PadInput } from './gamepad.ts';

/** Longer than a trigger takes to pass through the middle of its travel. */
const SETTLE_MS = 250;

/** Gives an input to one action, and takes it from any other. */
export function bindInput(bindings: PadBindings, action: PadAction, input: PadInput): PadBindings {
  const without = unbindInput(bindings, input);
  return { ...without, [action]: [...without[action], input] };
}

export function unbindInput(bindings: PadBindings, input: PadInput): PadBindings {
  return Object.fromEntries<readonly PadInput[]>(
    PAD_ACTIONS.map((action) => [action, bindings[action].filter((other) => other !== input)]),
  ) as PadBindings;
}

/**
 * Waits for someone to press something: call the answer on every frame, until it names an input. A trigger rests on
 * an axis's negative side and starts its travel there, so that side counts only once it has been let go for a moment.
 */
export function listenForInput(
  heldAtFirst: ReadonlySet<PadInput>,
): (held: ReadonlySet<PadInput>, now: number) => PadInput | undefined {
  let before = heldAtFirst;
  const lastHeld = new Map<PadInput, number>();
  return (held, now) => {
    const fresh = [...held].filter((input) => !before.has(input));
    before = held;
    for (const input of held) if (fresh.includes(input) || lastHeld.has(input)) lastHeld.set(input, now);
    return (
      fresh.find((input) => !input.endsWith('-')) ??
      [...lastHeld].find(([, time]) => now - time >= SETTLE_MS)?.[0]
    );
  };
}
