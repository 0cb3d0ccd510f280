import type { JSX } from 'preact';
import { MAX_ROUNDS, ROUNDS_TEXT } from '../../../play/input/lineup.ts';
import { FieldInput, Setting } from './setting.tsx';

const ROUNDS_CONTROL = {
  kind: 'choice',
  choices: Array.from({ length: MAX_ROUNDS }, (_, index) => `${index + 1}`),
} as const;

export function RoundsSetting({
  rounds,
  onChange,
}: {
  rounds: number;
  onChange: (rounds: number) => void;
}): JSX.Element {
  return (
    <Setting {...ROUNDS_TEXT}>
      {(id) => (
        <FieldInput id={id} control={ROUNDS_CONTROL} text={`${rounds}`} onText={(text) => onChange(+text)} />
      )}
    </Setting>
  );
}
