import type { JSX } from 'preact';
import { ACTION_NAMES } from '../../../learn/actions.ts';
import { FILLED, MOVE_SENSES } from '../../../learn/senses/rich.ts';
import { SENSES, type SensesName } from '../../../learn/senses/senses.ts';
import type { Inference } from '../../../play/watch/demo.ts';

/** A sense as a lamp that is as bright as its value, with the number beside the light. */
function Lamp({ value }: { value: number }): JSX.Element {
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
      <h3>It senses</h3>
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
    </div>
  );
}

export function Outputs({ inference: { values, action } }: { inference: Inference }): JSX.Element {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (
    <div>
      <h3>It answers, and plays the largest</h3>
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
