import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { cleanName, LIMITS } from '../../../online/limits.ts';
import { changePreferences } from './preferences.ts';
import { currentVisit } from './visit.ts';

/** It counts as it is typed, here and in later rooms. `given` is what a room calls someone who has none. */
export function NameField({ name, given }: { name: string; given?: string }): JSX.Element {
  const id = useId();
  const [text, setText] = useState(name);

  function type(typed: string): void {
    setText(typed);
    changePreferences({ name: cleanName(typed) });
    currentVisit.value?.client.send({ type: 'name', name: cleanName(typed) });
  }

  return (
    <div class="field">
      <label for={id}>Your name</label>
      <input
        id={id}
        value={text}
        placeholder={given}
        maxLength={LIMITS.nameLength}
        autocomplete="nickname"
        enterKeyHint="done"
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter') setTimeout(() => currentTarget.blur());
        }}
      />
    </div>
  );
}
