#ifndef SERPENTRY_SCREEN_H
#define SERPENTRY_SCREEN_H

#include "game.h"

/* Shows a game on the OLED, with its score, the best score, and who is playing. */
void screen_show(const struct game *game, int best, int is_person);

#endif
