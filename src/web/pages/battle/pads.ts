/** The seat that each gamepad has been moved to. */
export type PadChoices = Readonly<Record<number, number>>;

/** Until one is moved, gamepads take the seats that people steer in order. */
export function seatOfPad(choices: PadChoices, seats: readonly number[], pad: number): number | undefined {
  return seats.includes(choices[pad]) ? choices[pad] : seats[pad];
}

/** Moves a gamepad one seat up or down the list. */
export function withPadMoved(
  choices: PadChoices,
  seats: readonly number[],
  pad: number,
  by: number,
): PadChoices {
  const index = seats.indexOf(seatOfPad(choices, seats, pad) ?? -1);
  return { ...choices, [pad]: seats[(index + by + seats.length) % seats.length] };
}
