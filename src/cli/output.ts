import { getSystemErrorMap } from 'node:util';

/** Text from a file or a person, made unable to move the cursor or change the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

/** A result, on standard output. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Anything that is not a result, on standard error. */
export function warn(message: string): void {
  process.stderr.write(`serpentry: ${printable(message)}\n`);
}

/** A system error in the system's own words, such as "permission denied". */
export function explain(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Lines of a table under its headings. Columns of numbers line up on the right. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const columns = headings.map((heading, index) => ({
    width: Math.max(heading.length, ...rows.map((row) => row[index].length)),
    numeric: rows.every((row) => /^[\d,.%-]+$/.test(row[index])),
  }));
  return [headings, ...rows].map((row) =>
    columns
      .map(({ width, numeric }, index) => (numeric ? row[index].padStart(width) : row[index].padEnd(width)))
      .join('  ')
      .trimEnd(),
  );
}
