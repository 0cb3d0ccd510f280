import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { outOfRange, SEED_FIELD } from '../../../base/field.ts';
import { MAX_SEED } from '../../../base/random.ts';
import { Setting, TypedInput } from './setting.tsx';

interface SeedSettingProps {
  /** Null for a new seed each time. */
  readonly seed: number | null;
  readonly onChange: (seed: number | null) => void;
  readonly onProblems: (problems: string[]) => void;
}

export function SeedSetting({ seed, onChange, onProblems }: SeedSettingProps): JSX.Element {
  const [problem, setProblem] = useState<string>();

  function type(text: string): void {
    const typed = text === '' ? null : SEED_FIELD.parse(text);
    const problems = typed === undefined ? [`Seed ${outOfRange(SEED_FIELD, text)}.`] : [];
    setProblem(problems[0]);
    onProblems(problems);
    if (typed !== undefined) onChange(typed);
  }

  return (
    <Setting
      label="Seed"
      help="The same seed gives the same game"
      problem={problem}
      isChanged={seed !== null}
    >
      {(id) => (
        <TypedInput
          id={id}
          min={0}
          max={MAX_SEED}
          placeholder="random"
          text={`${seed ?? ''}`}
          onText={type}
        />
      )}
    </Setting>
  );
}
