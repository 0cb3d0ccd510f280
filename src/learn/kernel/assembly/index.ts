// The training kernel, in WebAssembly SIMD, written in AssemblyScript.
export { adam } from './adam';
export { configure } from './layers';
export { backwardSparse, compact, configureSparse, forwardSparse } from './sparse';
export { addTotals, scaleGradients, takeTotals } from './totals';
export { backpropagate, configureBatch, forward } from './update';
