cmake_minimum_required(VERSION 3.20.0)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(serpentry_badge)

file(GLOB portable CONFIGURE_DEPENDS ../../src/*.c)
target_sources(app PRIVATE main.c ${portable})
target_include_directories(app PRIVATE ../../src)
target_compile_options(app PRIVATE -Werror -ffp-contract=off)
