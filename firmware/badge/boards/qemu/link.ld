MEMORY {
  FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 1536K
  RAM (rw) : ORIGIN = 0x38000000, LENGTH = 256K
}

ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .data : { *(.data*) } > RAM
  ASSERT(SIZEOF(.data) == 0, "reset() does not copy initialised variables; make them const or start at zero")

  /* The stack is a section so that it counts toward the size. */
  .bss (NOLOAD) : ALIGN(8) {
    bss_start = .;
    *(.bss*)
    . = ALIGN(8);
    bss_end = .;
    . += 1K;
    stack_top = .;
  } > RAM
}
