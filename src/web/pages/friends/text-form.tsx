import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { InputError } from '../../../base/errors.ts';
import { describeMistake } from '../../../play/words.ts';

interface TextFormProps {
  readonly label: string;
  readonly placeholder: string;
  readonly initial?: string;
  /** What its button says. */
  readonly action: string;
  readonly isCode?: boolean;
  /** It may throw an `InputError`, which is shown. */
  readonly onText: (text: string) => void;
}

/** One line to type, and a button. */
export function TextForm({
  label,
  placeholder,
  initial = '',
  action,
  isCode,
  onText,
}: TextFormProps): JSX.Element {
  const id = useId();
  const [text, setText] = useState(initial);
  const [problem, setProblem] = useState('');

  function submit(event: Event): void {
    event.preventDefault();
    try {
      onText(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setProblem(describeMistake(error));
    }
  }

  return (
    <form class="field" onSubmit={submit}>
      <label for={id}>{label}</label>
      <div class="row unbroken">
        <input
          id={id}
          class={isCode ? 'grow code' : 'grow'}
          placeholder={placeholder}
          value={text}
          required={isCode}
          autocapitalize={isCode ? 'characters' : 'none'}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setProblem('');
          }}
        />
        <button type="submit" class="button">
          {action}
        </button>
      </div>
      {problem && (
        <p class="mistake" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
