import type { JSX } from 'preact';
import { NUMBER_GROUPS, PLANES, SIDES, WINDOW } from '../../../../learn/senses/sight-layout.ts';
import type { Sway } from '../../../../learn/senses/sway.ts';
import { Lamp } from './inference.tsx';
import './sight-view.css';

const MIDDLE = WINDOW >> 1;

/** A sway under this share of the largest is not marked. */
const LEAST_SHOWN = 0.25;

function placeOf(cell: number): string {
  const [ahead, right] = [MIDDLE - Math.floor(cell / WINDOW), (cell % WINDOW) - MIDDLE];
  const parts = [
    ahead === 0 ? [] : `${Math.abs(ahead)} ${ahead > 0 ? 'ahead' : 'behind'}`,
    right === 0 ? [] : `${Math.abs(right)} ${right > 0 ? 'right' : 'left'}`,
  ];
  return parts.flat().join(', ');
}

const signed = (sway: number): string => `${sway < 0 ? '−' : '+'}${Math.abs(sway).toFixed(1)}`;

function Cell({ senses, cell, sway }: { senses: Float32Array; cell: number; sway: number }): JSX.Element {
  const [blocked, leaving, rival, food, hazard] = (
    ['blocked', 'leaving', 'rival', 'food', 'hazard'] as const
  ).map((plane) => senses[PLANES[plane].start + cell]);
  const arm = 0.1 + 0.2 * Math.abs(sway);
  return (
    <g transform={`translate(${(cell % WINDOW) + 0.5} ${Math.floor(cell / WINDOW) + 0.5})`}>
      <rect class={hazard ? 'hazard' : 'ground'} x={-0.47} y={-0.47} width={0.94} height={0.94} />
      {blocked > 0 && (
        <rect class="blocked" x={-0.47} y={-0.47} width={0.94} height={0.94} opacity={1 - 0.7 * leaving} />
      )}
      {rival > 0 && <path class="rival" d="M0 -.47 .47 0 0 .47 -.47 0Z" />}
      {food > 0 && <circle class="food" r={0.44} />}
      {Math.abs(sway) >= LEAST_SHOWN && (
        <g class={sway > 0 ? 'for' : 'against'}>
          <circle r={arm + 0.08} />
          <path d={`M${-arm * 0.8} 0H${arm * 0.8}${sway > 0 ? `M0 ${-arm * 0.8}V${arm * 0.8}` : ''}`} />
        </g>
      )}
    </g>
  );
}

/** The window as the network has it, with a mark on each cell that swayed its move, and then the numbers. */
export function SightView({ senses, sway }: { senses: Float32Array; sway: Sway }): JSX.Element {
  const sizes = sway.cells.map(Math.abs);
  const largest = Math.max(...sizes);
  const most =
    largest > 0 ? `Swayed most by the cell ${placeOf(sizes.indexOf(largest))}.` : 'No cell swayed it.';
  return (
    <div class="sight">
      <h2>It sees, facing up</h2>
      <svg viewBox={`0 0 ${WINDOW} ${WINDOW}`} role="img" aria-label="The cells round its head">
        {sway.cells.map((value, cell) => (
          <Cell key={cell} senses={senses} cell={cell} sway={value / (largest || 1)} />
        ))}
        <path
          class="head"
          transform={`translate(${MIDDLE + 0.5} ${MIDDLE + 0.5})`}
          d="M0 -.42 .42 .38H-.42Z"
        />
      </svg>
      <p class="most">{most}</p>
      <p class="quiet">
        ⊕ spoke for the move and ⊖ against it: with that cell empty, the move's lead would be smaller, or
        larger. Squares are blocked, and fade as a body is about to leave them. The disc is food, and a
        diamond is a rival's head.
      </p>
      <table>
        <thead>
          <tr>
            <td />
            {[...SIDES, 'sway'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {NUMBER_GROUPS.map(({ name, inputs }, group) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {inputs.map((input) => (
                <td key={input} colSpan={SIDES.length / inputs.length}>
                  <Lamp value={senses[input]} />
                </td>
              ))}
              <td>{Math.abs(sway.numbers[group]) < 0.05 ? '' : signed(sway.numbers[group])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        The first four rows tell on which sides a thing lies, and are 1 when it is one cell away. It also sees
        which way the nearest sections run, and roughly where bodies lie further off.
      </p>
    </div>
  );
}
