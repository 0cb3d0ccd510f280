/** `wanted`, or if that is taken the same with the first number after it that is not. */
export function freeName(wanted: string, isTaken: (name: string) => boolean, separator = '-'): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}${separator}${number}`;
  return name;
}
