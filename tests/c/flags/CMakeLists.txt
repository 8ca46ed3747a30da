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

# A program with flags of its own. It takes only the header's settings, so no library is built.
add_library(program OBJECT ../own_routines.c)
target_compile_options(program PRIVATE ${PROGRAM_OPTIONS})
target_compile_definitions(program PRIVATE $<TARGET_PROPERTY:tiltrack,INTERFACE_COMPILE_DEFINITIONS>)
target_include_directories(program PRIVATE $<TARGET_PROPERTY:tiltrack,INTERFACE_INCLUDE_DIRECTORIES>)
