import type { JSX } from 'preact';
import { Segments } from '../../ui/button.tsx';

interface CountChoiceProps {
  readonly label: string;
  readonly least: number;
  readonly most: number;
  readonly value: number;
  readonly onChoose: (count: number) => void;
}

const MOST_BUTTONS = 5;

/** A button for each number while they are few, and otherwise a list. */
export function CountChoice({ label, least, most, value, onChoose }: CountChoiceProps): JSX.Element {
  const options = Array.from({ length: most - least + 1 }, (_, index) => ({
    value: least + index,
    text: `${least + index}`,
  }));
  return (
    <div class="row counts">
      <span>{label}</span>
      {options.length <= MOST_BUTTONS ? (
        <Segments label={label} options={options} value={value} onChoose={onChoose} />
      ) : (
        <select
          aria-label={label}
          value={value}
          onChange={({ currentTarget }) => {
            const chosen = +currentTarget.value;
            // A number that is refused draws nothing again, so the list would go on showing it.
            currentTarget.value = `${value}`;
            onChoose(chosen);
          }}
        >
          {options.map(({ text }) => (
            <option key={text} value={text}>
              {text}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
