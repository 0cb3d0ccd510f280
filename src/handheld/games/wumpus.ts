import { type Game, type GameContext, type GameDefinition, type GameKey, pick } from '../game.ts';

/** A dodecahedron: a ring of ten rooms, each with a spoke to an inner room that joins those two places on. */
export const TUNNELS: readonly (readonly number[])[] = Array.from({ length: 20 }, (_, room) =>
  (room < 10
    ? [(room + 1) % 10, (room + 9) % 10, room + 10]
    : [10 + ((room + 2) % 10), 10 + ((room + 8) % 10), room - 10]
  ).sort((a, b) => a - b),
);

const ROOMS = [...TUNNELS.keys()];
const WUMPUS_BITMAP = '#..####..# .########. .#..##..#. .########. .#.#..#.#. ..######.. .##....##.';
const MESSAGE_TICKS = 70;

export class Wumpus implements Game {
  room = 0;
  wumpus = 0;
  pits: number[] = [];
  bats: number[] = [];
  /** Which of the three tunnels is chosen. */
  choice = 0;
  isShooting = false;
  arrows = 5;
  readonly #context: GameContext;
  readonly #visited = new Set<number>();
  #message = '';
  #messageTicks = 0;

  constructor(context: GameContext) {
    this.#context = context;
  }

  /** Nothing starts next to the hunter, so the first move is never a guess. */
  onStart(): void {
    this.room = pick(this.#context, ROOMS);
    const taken = [this.room, ...TUNNELS[this.room]];
    const place = (): number => {
      taken.push(
        pick(
          this.#context,
          ROOMS.filter((room) => !taken.includes(room)),
        ),
      );
      return taken[taken.length - 1];
    };
    [this.wumpus, this.pits, this.bats] = [place(), [place(), place()], [place(), place()]];
    this.#visited.add(this.room);
  }

  onInput(key: GameKey): void {
    if (key === 'LEFT' || key === 'RIGHT') this.choice = (this.choice + (key === 'LEFT' ? 2 : 1)) % 3;
    else if (key !== 'OK') this.isShooting = !this.isShooting;
    else if (this.isShooting) this.#shoot(TUNNELS[this.room][this.choice]);
    else this.#enter(TUNNELS[this.room][this.choice]);
  }

  onTick(): void {
    const { canvas } = this.#context;
    const near = TUNNELS[this.room];
    const senses = { 'A foul smell': [this.wumpus], 'A cold draught': this.pits, 'Wings flutter': this.bats };
    const clues = Object.entries(senses).filter(([, rooms]) => rooms.some((room) => near.includes(room)));
    const lines = this.#messageTicks-- > 0 ? [this.#message] : clues.map(([clue]) => clue);
    canvas.heading(`Room ${this.room + 1}`, `Arrows ${this.arrows}`);
    for (const [row, line] of (lines.length > 0 ? lines : ['All is quiet']).entries())
      canvas.centred(11 + 8 * row, line);

    canvas.text(1, 39, this.isShooting ? 'Shoot' : 'Walk');
    near.forEach((room, index) => {
      const [x, isChosen] = [38 + 21 * index, index === this.choice];
      if (isChosen) canvas.fill(x, 37, 19, 11);
      // A room not yet visited has a box round it.
      else if (!this.#visited.has(room)) canvas.rectangle(x, 37, 19, 11);
      canvas.text(x + (room < 9 ? 7 : 4), 39, `${room + 1}`, !isChosen);
    });
  }

  #showMessage(message: string): void {
    this.#message = message;
    this.#messageTicks = MESSAGE_TICKS;
  }

  #lose(message: string): void {
    this.#context.beep(150, 400);
    this.#context.end(message);
  }

  #enter(room: number): void {
    const context = this.#context;
    this.room = room;
    this.#messageTicks = 0;
    this.#visited.add(room);
    context.beep(440);
    if (room === this.wumpus) this.#lose('The wumpus got you');
    else if (this.pits.includes(room)) this.#lose('You fell in a pit');
    else if (this.bats.includes(room)) {
      this.#enter(
        pick(
          context,
          ROOMS.filter((other) => !this.bats.includes(other)),
        ),
      );
      this.#showMessage('Bats moved you!');
    }
  }

  #shoot(room: number): void {
    const context = this.#context;
    this.arrows--;
    this.isShooting = false;
    if (room === this.wumpus) {
      context.score = 100 + 20 * this.arrows - this.#visited.size;
      context.beep(1320, 300);
      context.end('You got it!');
      return;
    }
    context.beep(260, 120);
    this.#showMessage('You missed!');
    if (context.random() < 0.75) this.wumpus = pick(context, TUNNELS[this.wumpus]);
    if (this.wumpus === this.room) this.#lose('The wumpus got you');
    else if (this.arrows === 0) this.#lose('Out of arrows');
  }
}

export const wumpus: GameDefinition = {
  id: 'wumpus',
  label: 'Hunt Wumpus',
  splash(canvas) {
    canvas.bitmap(4, 4, WUMPUS_BITMAP, 3);
    canvas.text(40, 1, 'HUNT THE');
    canvas.text(40, 10, 'WUMPUS');
    canvas.text(40, 21, 'UP to aim');
  },
  create: (context) => new Wumpus(context),
};
