import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { type Field, outOfRange, SEED_FIELD } from '../../../base/field.ts';
import { ruleKey } from '../../../engine/rules/rules.ts';
import type { Model } from '../../../learn/network/model.ts';
import { SENSES_NAMES, type SensesName } from '../../../learn/senses/senses.ts';
import { parsePlan } from '../../../learn/train/plan.ts';
import {
  COUNT_NOUNS,
  DEFAULT_SECONDS,
  METHODS,
  type Method,
  SECONDS_FIELD,
  settingsFor,
  TRAINING_SETTINGS,
} from '../../../learn/train/settings.ts';
import type { Entry } from '../../../play/storage/collection.ts';
import { count } from '../../../play/words.ts';
import { models } from '../../services/models.ts';
import { Button, Segments } from '../../ui/button.tsx';
import { FieldInput, Setting } from '../../ui/forms/setting.tsx';
import { extendRun, type LiveRun, live, startRun, stopRun } from './lab.ts';
import { downloadModel } from './model-list.tsx';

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

export function Controls(): JSX.Element {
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
  const problem = [seconds, seed, ...settings].map(problemOf).find(Boolean);
  const run = live.value;

  function start(): void {
    const plan = parsePlan({
      method: method.value,
      senses: senses.value,
      seed: +textOf(seed),
      rules: {},
      map: null,
      settings: Object.fromEntries(settings.map((line) => [line.key, textOf(line)])),
    });
    void startRun(plan, +textOf(seconds));
  }

  return (
    <section class="panel lab-controls" aria-label="Training">
      <h2>Train a network</h2>
      <Choice label="Method" options={METHODS} chosen={method} help={METHOD_HELP} />
      <Choice label="Senses" options={SENSES_NAMES} chosen={senses} help={SENSES_HELP} />
      <LineSetting line={seconds} />
      <div class="row actions">
        {run && run.phase !== 'done' ? (
          <Button primary icon="pause" disabled={run.phase === 'stopping'} onClick={() => stopRun(run)}>
            Stop
          </Button>
        ) : (
          <Button primary icon="play" disabled={problem !== undefined} onClick={start}>
            Train
          </Button>
        )}
        {run?.phase === 'done' && run.outcome?.stopped !== 'diverged' && (
          <Button disabled={problem !== undefined} onClick={() => extendRun(run, +textOf(seconds))}>
            Train it more
          </Button>
        )}
      </div>
      {run && <Status run={run} />}
      {run?.saved?.model.isStored === false && <NotKept entry={run.saved.model} />}
      {problem && problem !== problemOf(seconds) && (
        <p class="mistake">Fix this under More settings: {problem}</p>
      )}
      <details>
        <summary>More settings</summary>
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
    </section>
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

function Status({ run }: { run: LiveRun }): JSX.Element {
  const { name, plan, outcome, seconds, endsAt } = run;
  // It may have been deleted or replaced since.
  const isKept = models.value.some(
    ({ entry }) => entry?.isStored && entry.name === name && entry.text === run.saved?.model.text,
  );
  const made = `${count(run.count, COUNT_NOUNS[plan.method])} in ${seconds.toFixed(1)} s`;
  if (run.phase !== 'done' || !outcome) {
    return (
      <div>
        <progress aria-label="Time used" max={endsAt} value={seconds} />
        <p class="quiet">{made}</p>
      </div>
    );
  }
  return (
    <div role="status">
      {outcome.stopped === 'diverged' && <p class="mistake">Training diverged. Try a lower learning rate.</p>}
      <p>
        <span class="good">Mean score {outcome.meanScore.toFixed(1)}</span> over {outcome.testGames} unseen
        games
      </p>
      <p class="quiet">
        {made}. {isKept && `Its best network is kept as “${name}”. `}Training it more keeps its settings.
      </p>
    </div>
  );
}

function NotKept({ entry: { name, value } }: { entry: Entry<Model> }): JSX.Element {
  return (
    <div role="alert">
      <p class="mistake">“{name}” is not kept: storage refused it, so it is lost when this tab closes.</p>
      <Button icon="download" onClick={() => downloadModel(name, value)}>
        Download it
      </Button>
    </div>
  );
}
