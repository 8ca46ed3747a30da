# `.ci/c` gives this project its CPU in each way that it can, and sees which library is chosen.
cmake_minimum_required(VERSION 3.16...3.31)
# No 32-bit C library need be installed.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(flags LANGUAGES C)

add_compile_options("${OPTIONS}")

add_library(board INTERFACE)
target_compile_options(board INTERFACE ${LINKED_OPTIONS})
link_libraries(board)

add_subdirectory(../../../core/c tiltrack)
