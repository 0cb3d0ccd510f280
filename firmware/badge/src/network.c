/* Inference, in float32 or int8, giving exactly the trainer's numbers. */
#include "player.h"

#include "model.h"

#if SP_INT8
typedef int8_t weight_t;
typedef int32_t value_t;
#define BLOCK 4 /* As many sums as there are registers for. */
#else
typedef float weight_t;
typedef float value_t;
#define BLOCK 12
/* A fused multiply-add rounds once where the trainer rounds twice. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#else
#pragma STDC FP_CONTRACT OFF
#endif
#endif

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 12")
#define INLINED __attribute__((always_inline))
#else
#define UNROLLED
#define INLINED
#endif

struct layer {
  int inputs;
  int width; /* Outputs, padded with zeros to a multiple of four. */
  const weight_t *weights; /* [input][width] */
  const value_t *bias;
  /* Int8 only: a sum comes to the output's scale by multiplier x 2^(shift - 31). */
  int32_t multiplier, shift, zero_point;
};

static const struct layer layers[] = {SP_LAYERS};

/* In int8 these are kept with their zero point taken off, so that 0 is 0 here too. */
static value_t values[SP_WIDEST];

/* Most senses, and many units after ReLU, are zero. Only the others are multiplied. */
static struct active {
  const weight_t *row;
  value_t value;
} actives[SP_WIDEST];

#if SP_INT8
static value_t from_sense(uint8_t sense) {
  return sense;
}

/* Rounds twice, as TensorFlow Lite's reference kernels do. */
static inline value_t from_sum(const struct layer *layer, value_t sum) {
  const int64_t high = ((int64_t)sum * layer->multiplier + (1 << 30)) >> 31;
  int64_t result;
  if (layer->shift > 0) {
    const int dropped = 31 - layer->shift;
    result = ((int64_t)sum * layer->multiplier + (1 << (dropped - 1))) >> dropped;
  } else {
    const int32_t mask = (int32_t)(((uint32_t)1 << -layer->shift) - 1);
    result = ((int32_t)high >> -layer->shift) + (((int32_t)high & mask) > (mask >> 1) + (high < 0));
  }
  if (result < -128 - layer->zero_point) return -128 - layer->zero_point;
  return result > 127 - layer->zero_point ? 127 - layer->zero_point : (value_t)result;
}
#else
static value_t from_sense(uint8_t sense) {
  return sense * (1.0f / SP_ONE);
}

static inline value_t from_sum(const struct layer *layer, value_t sum) {
  (void)layer;
  return sum;
}
#endif

/* Each output is its bias, then the inputs in order. With a constant `count`, the sums stay in registers. */
INLINED static inline void run_outputs(const struct layer *layer, const struct active *end, int first, int count) {
  value_t sums[BLOCK];
  UNROLLED for (int at = 0; at < count; at++) sums[at] = layer->bias[first + at];
  for (const struct active *active = actives; active < end; active++) {
    const weight_t *weights = active->row + first;
    UNROLLED for (int at = 0; at < count; at++) sums[at] += weights[at] * active->value;
  }
  UNROLLED for (int at = 0; at < count; at++) values[first + at] = from_sum(layer, sums[at]);
}

static void run_layer(const struct layer *layer) {
  struct active *end = actives;
  int output = 0;
  for (int input = 0; input < layer->inputs; input++) {
    if (!(values[input] > 0)) continue;
    end->row = layer->weights + input * layer->width;
    end->value = values[input];
    end++;
  }
  for (; SP_WIDEST >= BLOCK && output + BLOCK <= layer->width; output += BLOCK) {
    run_outputs(layer, end, output, BLOCK);
  }
  for (; output < layer->width; output += 4) run_outputs(layer, end, output, 4);
}

enum sp_action sp_infer(const uint8_t senses[SP_MAX_SENSES]) {
  int best = 0;
  for (int sense = 0; sense < layers[0].inputs; sense++) values[sense] = from_sense(senses[sense]);
  for (unsigned layer = 0; layer < sizeof layers / sizeof *layers; layer++) run_layer(&layers[layer]);
  for (int action = 1; action < SP_ACTIONS; action++) {
    if (values[action] > values[best]) best = action;
  }
  return (enum sp_action)best;
}

enum sp_action sp_decide(const struct sp_board *board) {
  uint8_t senses[SP_MAX_SENSES];
  sp_sense(board, senses);
  return sp_infer(senses);
}
