// A micro:bit V1 in QEMU. Its clock counts instructions, its buttons are set before it starts, and its LEDs are
// read from a trace of every write to its pins. So nothing depends on how busy this machine is.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

/** The cell that each of the nine columns lights in each of the three rows that the LEDs are wired as. */
const WIRING = [
  [0, 2, 4, 19, 18, 17, 16, 15, 11],
  [14, 10, 12, 1, 3, 23, 21],
  [22, 24, 20, 5, 6, 7, 8, 9, 13],
];
const BUTTON_PINS = { A: 17, B: 26 };
const [OUT, OUTSET, OUTCLR] = [0x504, 0x508, 0x50c];

const FLAGS = `-M microbit -accel tcg -icount shift=4,sleep=off -seed 1 -display none -serial file:serial.txt
  -S -monitor stdio -qtest unix:qtest -qtest-log none -trace nrf51_gpio_write`.split(/\s+/);

/** The cells that were lit, each time that the display has gone through its rows. */
async function* framesIn(trace) {
  let [pins, lastRow, lit] = [0, 0, new Set()];
  for await (const line of createInterface(trace)) {
    const [, register, value] = (/offset (\w+) value (\w+)/.exec(line) ?? []).map(Number);
    pins = { [OUT]: value, [OUTSET]: pins | value, [OUTCLR]: pins & ~value }[register] ?? pins;
    const row = Math.log2((pins >> 13) & 7);
    if (!WIRING[row]) continue;
    if (row < lastRow) {
      yield lit;
      lit = new Set();
    }
    lastRow = row;
    for (const [column, cell] of WIRING[row].entries()) if (!((pins >> (4 + column)) & 1)) lit.add(cell);
  }
}

/** Starts a board with one button held down, and gives its frames. What it prints goes to `serial.txt`. */
export async function bootMicrobit(folder, hex, heldButton) {
  const server = createServer().listen(join(folder, 'qtest'));
  const qemu = spawn('qemu-system-arm', [...FLAGS, '-device', `loader,file=${hex}`], { cwd: folder });
  onTestFinished(() => {
    qemu.kill('SIGKILL');
    server.close();
  });
  const [socket] = await once(server, 'connection');
  socket.on('error', () => {});
  for (const [name, pin] of Object.entries(BUTTON_PINS)) {
    socket.write(`set_irq_in /machine/nrf51 unnamed-gpio-in ${pin} ${name === heldButton ? 0 : 1}\n`);
    await once(socket, 'data');
  }
  qemu.stdin.write('cont\n');
  return framesIn(qemu.stderr);
}
