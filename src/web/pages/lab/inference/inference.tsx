import type { JSX } from 'preact';
import { ACTION_NAMES } from '../../../../learn/actions.ts';
import { FILLED, MOVE_SENSES } from '../../../../learn/senses/rich.ts';
import { SENSES, type SensesName } from '../../../../learn/senses/senses.ts';
import type { Inference } from '../../../../play/watch/demo.ts';
import './inference.css';

const MEANINGS: Record<(typeof MOVE_SENSES)[number] | 'Board filled' | 'Hunger', string> = {
  crashes: 'The move hits a wall or the snake. The rest of its column is then 0.',
  'nears the food': 'It ends closer to the food.',
  'even lane':
    'It runs along an even row or column, counted from the border on its right. Keeping to these leaves a lane free for the way back.',
  'blocked sides': 'A quarter for each blocked cell ahead of, left of and right of where it ends.',
  pinches: 'It may cut the free space in two, as when it runs up to the body.',
  'room lost': 'How much less space it can reach than the roomiest move can. Near 1 is a trap.',
  'loses the tail': 'Another move keeps a way to the tail, and this one does not.',
  'loses the food': 'Another move keeps a way to the food, and this one does not.',
  'Board filled': 'The share of the board that the snake covers.',
  Hunger:
    'Rises with each step since the last meal, and starts again after 256. It helps to break out of a loop.',
};

/** A sense as a lamp that is as bright as its value, with the number beside the light. */
export function Lamp({ value }: { value: number }): JSX.Element {
  return (
    <span class="lamp" style={{ '--lit': `${35 * value}%` }}>
      {Number.isInteger(value) ? value : value.toFixed(2)}
    </span>
  );
}

export function Senses({ name, values }: { name: SensesName; values: Float32Array }): JSX.Element {
  const { labels } = SENSES[name];
  const listed = [...labels.keys()].slice(name === 'rich' ? FILLED : 0);
  return (
    <div>
      <h2>It senses</h2>
      {name === 'rich' && (
        <table>
          <thead>
            <tr>
              <td />
              {ACTION_NAMES.map((action) => (
                <th key={action}>{action}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {MOVE_SENSES.map((sense, row) => (
              <tr key={sense}>
                <th scope="row">{sense}</th>
                {ACTION_NAMES.map((action, move) => (
                  <td key={action}>
                    <Lamp value={values[move * MOVE_SENSES.length + row]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ul class="lamps">
        {listed.map((sense) => (
          <li key={sense}>
            <Lamp value={values[sense]} /> {labels[sense]}
          </li>
        ))}
      </ul>
      {name === 'rich' && (
        <>
          <p class="quiet">
            These senses do most of the thinking: flood fills find the traps, and the lanes keep a way back.
            Lanes work only on an empty board with even sides. Choose 21x21 or walls above to see what the
            network is worth without them.
          </p>
          <h2>What they mean, from 0 (no) to 1 (yes)</h2>
          <ul class="meanings">
            {Object.entries(MEANINGS).map(([sense, meaning]) => (
              <li key={sense}>
                <strong>{sense}:</strong> {meaning}
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}

export function Outputs({ inference: { values, action } }: { inference: Inference }): JSX.Element {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (
    <div>
      <h2>It answers, and plays the largest</h2>
      {ACTION_NAMES.map((name, index) => (
        <p key={name} class={index === action ? 'output chosen' : 'output'}>
          <span>{name}</span>
          <span class="bar" style={{ width: `${8 + (92 * (values[index] - low)) / (high - low || 1)}%` }} />
          <span>{values[index].toFixed(2)}</span>
        </p>
      ))}
    </div>
  );
}
