import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { type Field, outOfRange, SEED_FIELD } from '../../../base/field.ts';
import { ruleKey } from '../../../engine/rules/rules.ts';
import { SENSES_NAMES, type SensesName } from '../../../learn/senses/senses.ts';
import { parsePlan } from '../../../learn/train/plan.ts';
import {
  DEFAULT_SECONDS,
  METHODS,
  type Method,
  SECONDS_FIELD,
  settingsFor,
  TRAINING_SETTINGS,
} from '../../../learn/train/settings.ts';
import { Button, Segments } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { FieldInput, Setting } from '../../ui/forms/setting.tsx';
import { isTraining, startRun } from './lab.ts';

interface Line {
  readonly key: string;
  readonly label: string;
  readonly help: string;
  readonly field: Field<number>;
  readonly initial: number;
}

const METHOD_HELP = {
  dqn: 'Deep Q-learning plays, remembers, and learns what each move is worth.',
  evolve: 'Evolution tries many ways of playing, and breeds from the best.',
};

const SENSES_HELP = {
  basic: 'Eleven yes-or-no facts: danger, heading, and where the food is.',
  rich: 'Twenty-six facts, such as the room behind each move.',
  sight: 'The cells round the head, and nothing worked out for it.',
};

const method = signal<Method>('dqn');
const senses = signal<SensesName>('basic');
/** Only what has been typed; the rest follows the method and the senses. */
const typed = signal<Readonly<Record<string, string>>>({});

const textOf = ({ key, initial }: Line): string => typed.value[key] ?? String(initial);

function problemOf(line: Line): string | undefined {
  const text = textOf(line);
  return line.field.parse(text) === undefined ? `${line.label} ${outOfRange(line.field, text)}.` : undefined;
}

function currentLines(): { seconds: Line; seed: Line; settings: Line[] } {
  const defaultSeconds = DEFAULT_SECONDS[method.value][senses.value];
  const seconds = {
    key: 'seconds',
    label: 'Seconds',
    help: 'How long to train',
    field: SECONDS_FIELD,
    initial: defaultSeconds,
  };
  const seed = {
    key: 'seed',
    label: 'Seed',
    help: 'Another seed gives another run',
    field: SEED_FIELD,
    initial: 1,
  };
  const settings = settingsFor(method.value).map((name) => {
    const setting = TRAINING_SETTINGS[name];
    return { ...setting, key: ruleKey(name), initial: setting.initial[senses.value] };
  });
  return { seconds, seed, settings };
}

interface NextRun {
  readonly summary: string;
  readonly seconds: number;
  /** Why it cannot start. */
  readonly problem: string | undefined;
}

/** What the form asks for. */
export function nextRun(): NextRun {
  const { seconds, seed, settings } = currentLines();
  return {
    summary: `${method.value}, ${senses.value} senses, ${textOf(seconds)} s`,
    seconds: +textOf(seconds),
    problem: [seconds, seed, ...settings].map(problemOf).find(Boolean),
  };
}

export function train(): void {
  const { seconds, seed, settings } = currentLines();
  const plan = parsePlan({
    method: method.value,
    senses: senses.value,
    seed: +textOf(seed),
    rules: {},
    map: null,
    settings: Object.fromEntries(settings.map((line) => [line.key, textOf(line)])),
  });
  startRun(plan, +textOf(seconds));
}

export function SettingsForm({ onClose }: { onClose: () => void }): JSX.Element {
  const { seconds, seed, settings } = currentLines();
  const { problem } = nextRun();

  function start(): void {
    train();
    onClose();
  }

  return (
    <Dialog drawer title="Train a network" onClose={onClose}>
      <div class="lab-form">
        <Choice label="Method" options={METHODS} chosen={method} help={METHOD_HELP} />
        <Choice label="Senses" options={SENSES_NAMES} chosen={senses} help={SENSES_HELP} />
        <LineSetting line={seconds} />
        <Button primary icon="play" disabled={problem !== undefined || isTraining.value} onClick={start}>
          Train
        </Button>
        {isTraining.value && <p class="quiet">A run is under way. These settings are for the next.</p>}
        <details>
          <summary class={problem && problem !== problemOf(seconds) ? 'mistake' : undefined}>
            More settings{problem && problem !== problemOf(seconds) && ': one needs correcting'}
          </summary>
          {[seed, ...settings].map((line) => (
            <LineSetting key={line.key} line={line} />
          ))}
          <Button
            onClick={() => {
              typed.value = {};
            }}
          >
            Reset
          </Button>
        </details>
      </div>
    </Dialog>
  );
}

interface ChoiceProps<T extends string> {
  readonly label: string;
  readonly options: readonly T[];
  readonly chosen: { value: T };
  readonly help: Record<T, string>;
}

function Choice<T extends string>({ label, options, chosen, help }: ChoiceProps<T>): JSX.Element {
  return (
    <div>
      <div class="row choice">
        <span>{label}</span>
        <Segments
          label={label}
          options={options.map((value) => ({ value, text: value }))}
          value={chosen.value}
          onChoose={(value) => {
            chosen.value = value;
          }}
        />
      </div>
      <p class="quiet">{help[chosen.value]}</p>
    </div>
  );
}

function LineSetting({ line }: { line: Line }): JSX.Element {
  const text = textOf(line);
  function type(next: string): void {
    typed.value = { ...typed.value, [line.key]: next };
  }
  return (
    <Setting
      label={line.label}
      help={line.help}
      problem={problemOf(line)}
      isChanged={text !== String(line.initial)}
    >
      {(id) => <FieldInput id={id} control={line.field.control} text={text} onText={type} />}
    </Setting>
  );
}
