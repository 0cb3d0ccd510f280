import { type Canvas, COLUMNS, HEIGHT, WIDTH } from './canvas.ts';
import { type Game, type GameContext, type GameDefinition, type GameKey, TICK_MS } from './game.ts';

const SPLASH_ROWS = 30;
const BLINK_MS = 1400;

/** A key that was meant for the game must not restart it. */
const RESTART_DELAY_MS = 400;

export type Hardware = Omit<GameContext, 'score' | 'end'>;

export function drawParagraph(canvas: Canvas, top: number, text: string, most: number): void {
  const lines = text.match(new RegExp(`\\S.{0,${COLUMNS - 1}}(?= |$)|\\S{${COLUMNS}}`, 'g')) ?? [];
  for (const [index, line] of lines.slice(0, most).entries()) canvas.centred(top + 8 * index, line);
}

/** A game's life, from its title to its result and round again. */
export class Overlay {
  state: 'idle' | 'playing' | 'over' = 'idle';
  message = '';
  game: Game | undefined;
  readonly definition: GameDefinition;
  readonly context: GameContext;
  readonly #best: (score: number) => number;
  #now = 0;

  /** `best` hears a score, and answers with the best there has been. */
  constructor(definition: GameDefinition, hardware: Hardware, best: (score: number) => number) {
    this.definition = definition;
    this.#best = best;
    this.context = { ...hardware, score: 0, end: (message) => this.#end(message) };
  }

  press(key: GameKey): void {
    if (this.state === 'playing') this.game?.onInput(key);
    else if (key === 'OK' && (this.state === 'idle' || this.#now >= RESTART_DELAY_MS)) this.#start();
  }

  tick(): void {
    this.#now += TICK_MS;
    if (this.state === 'playing') this.game?.onTick(this.#now);
    if (this.state === 'idle') this.#drawTitle();
    if (this.state === 'over') this.#drawResult();
  }

  /** What was scored before leaving still counts. */
  leave(): void {
    this.#best(this.context.score);
  }

  #start(): void {
    this.state = 'playing';
    this.#now = this.context.score = 0;
    this.game = this.definition.create(this.context);
    this.game.onStart();
  }

  #end(message = ''): void {
    if (this.state !== 'playing') return;
    this.state = 'over';
    this.message = message;
    this.#now = 0;
  }

  #drawTitle(): void {
    const { canvas } = this.context;
    if (this.definition.splash) this.definition.splash(canvas);
    else drawParagraph(canvas, 8, this.definition.label, 2);
    canvas.fill(0, SPLASH_ROWS, WIDTH, HEIGHT - SPLASH_ROWS, false);
    if (this.#now % BLINK_MS > 0.75 * BLINK_MS) return;
    canvas.centred(32, 'OK starts');
    canvas.centred(40, 'CANCEL exits');
  }

  #drawResult(): void {
    const { canvas, score } = this.context;
    const message = this.message || 'Game over';
    canvas.clear();
    drawParagraph(canvas, message.length > COLUMNS ? 0 : 4, message, 2);
    canvas.line(10, 16, WIDTH - 11, 16);
    canvas.centred(20, `Score ${score}`);
    canvas.centred(29, `Best ${this.#best(score)}`);
    canvas.centred(40, 'OK plays again');
  }
}
