#ifndef SERPENTRY_BADGE_H
#define SERPENTRY_BADGE_H

#include <stdint.h>

/* Plays game after game, on this seed and those that follow. Never returns. */
void badge_run(uint32_t seed);

#endif
