# The badge on QEMU's mps2-an505, a Cortex-M33. For the nRF54L15, see README.md.
SEED ?= 1

CC = arm-none-eabi-gcc
CFLAGS = -std=c99 -O2 -Wall -Wextra -Wpedantic -Werror -ffp-contract=off -ffreestanding -Isrc \
  -mcpu=cortex-m33 -mthumb -mfloat-abi=hard -mfpu=fpv5-sp-d16
SOURCES = $(wildcard src/*.c boards/qemu/*.c)

build/badge.elf: $(SOURCES) $(wildcard src/*.h boards/qemu/*.h) boards/qemu/link.ld Makefile
	@mkdir -p build
	@$(CC) $(CFLAGS) $(SOURCES) -T boards/qemu/link.ld -nostdlib -lgcc -o $@

# boards/qemu/main.c describes these three.
run count trace: build/badge.elf
	@qemu-system-arm -M mps2-an505 -display none -monitor none -serial stdio -icount shift=0 \
	  -semihosting-config enable=on,arg=$@,arg=$(SEED) -kernel $<

size: build/badge.elf
	@arm-none-eabi-size $<

clean:
	rm -rf build

.PHONY: run count trace size clean
