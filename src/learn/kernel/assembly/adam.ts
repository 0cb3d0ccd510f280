import { addProduct, VECTOR } from './matrix';

/** A dead unit's moments decay into denormal numbers, which many processors handle very slowly. */
function flushed(moments: v128): v128 {
  return v128.and(moments, f32x4.gt(f32x4.abs(moments), f32x4.splat(1e-30)));
}

/** `rate` and `epsilon` come with Adam's bias corrections already in them. */
export function adam(
  parameters: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  bytes: usize,
  rate: f32,
  epsilon: f32,
): void {
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const gradient = v128.load(gradients + at);
    const mean = addProduct(f32x4.mul(v128.load(means + at), f32x4.splat(0.9)), gradient, f32x4.splat(0.1));
    const square = addProduct(
      f32x4.mul(v128.load(squares + at), f32x4.splat(0.999)),
      f32x4.mul(gradient, gradient),
      f32x4.splat(0.001),
    );
    v128.store(means + at, flushed(mean));
    v128.store(squares + at, flushed(square));
    const change = f32x4.div(
      f32x4.mul(mean, f32x4.splat(rate)),
      f32x4.add(f32x4.sqrt(square), f32x4.splat(epsilon)),
    );
    v128.store(parameters + at, f32x4.sub(v128.load(parameters + at), change));
  }
}
