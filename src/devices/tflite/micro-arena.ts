// The arena that TensorFlow Lite Micro needs on a 32-bit processor. The numbers are fitted to the least in which it
// runs on a Cortex-M33 with CMSIS-NN's kernels, which need a little more than the reference ones.

const ALIGNMENT = 16;

/** While it plans where tensors go, its working lists take the space that the tensors later have. */
const PLANNING = { base: 384, layer: 265 };
const RUNNING = { base: 288, layer: 154 };

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** For a chain of FULLY_CONNECTED operators, given the bytes of its input and of each one's output. */
export function microArenaBytes(tensorBytes: readonly number[]): number {
  const layers = tensorBytes.length - 1;
  return aligned(
    Math.max(
      PLANNING.base + layers * PLANNING.layer,
      RUNNING.base + layers * RUNNING.layer + plannedBytes(tensorBytes.map(aligned)),
    ),
  );
}

/** As its planner does: largest first, each as low as it fits beside the two that are in use with it. */
function plannedBytes(sizes: readonly number[]): number {
  const starts: number[] = [];
  for (const tensor of [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a] || b - a)) {
    const placed = [tensor - 1, tensor + 1]
      .filter((other) => other in starts)
      .sort((a, b) => starts[a] - starts[b]);
    starts[tensor] = placed.reduce(
      (start, other) =>
        start + sizes[tensor] <= starts[other] ? start : Math.max(start, starts[other] + sizes[other]),
      0,
    );
  }
  return starts.reduce((most, start, tensor) => Math.max(most, start + sizes[tensor]), 0);
}
