// The first click of a double click often puts another button under the pointer, as Stop takes the place of Train.
// The second was not meant for that one.
let firstLabel: string | undefined;

function labelAt(target: EventTarget | null): string | undefined {
  const control = target instanceof Element ? target.closest('button, a') : null;
  return control ? (control.ariaLabel ?? control.textContent) : undefined;
}

export function ignoreStrayDoubleClicks(): void {
  function check(event: MouseEvent): void {
    const label = labelAt(event.target);
    if (event.detail === 1) firstLabel = label;
    if (event.detail !== 2 || label === undefined || label === firstLabel) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', check, { capture: true });
}
