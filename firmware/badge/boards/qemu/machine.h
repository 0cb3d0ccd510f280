/* The parts of QEMU's mps2-an505 that the badge uses. */
#ifndef SERPENTRY_MACHINE_H
#define SERPENTRY_MACHINE_H

#include <stdint.h>

void uart_put(char character);
char uart_get(void);

/* The words after `arg=` on QEMU's command line. */
const char *machine_command_line(void);

/* A clock that counts down in 24 bits. Under `-icount shift=0`, a tick is 50 instructions. */
uint32_t machine_ticks(void);

void machine_exit(int status);

int main(void);

#endif
