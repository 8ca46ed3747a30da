# Defines the static library `tiltrack`, which cargo builds for the CPU of the C compiler:
#
#   add_subdirectory(path/to/tiltrack/core/c tiltrack)
#   target_link_libraries(firmware PRIVATE tiltrack)
cmake_minimum_required(VERSION 3.16...3.31)
project(tiltrack LANGUAGES C)

find_program(TILTRACK_CARGO cargo PATHS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
    NO_CMAKE_FIND_ROOT_PATH DOC "Rust's build tool")
if(NOT TILTRACK_CARGO)
    message(FATAL_ERROR "tiltrack is built by cargo, which was not found. "
        "Install Rust from https://rustup.rs, or set TILTRACK_CARGO.")
endif()

set(TILTRACK_RUST_TARGET "" CACHE STRING "Rust's name for the CPU. If empty, it is detected.")
set(rust_target "${TILTRACK_RUST_TARGET}")
if(NOT rust_target)
    include(cmake/rust_target.cmake)
    tiltrack_detect_rust_target(rust_target)
endif()
message(STATUS "tiltrack: building for the Rust target ${rust_target}")

# Rust's own archive would also export `memset`, `strlen` and float routines, and displace the
# program's. So we archive only the object that holds our code, and the C library supplies the rest.
# Cargo does not notice when that object is deleted, so `clean` is given a copy to delete.
set(cargo_dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
set(emitted "${cargo_dir}/${rust_target}/tiltrack.o")
set(object "${CMAKE_CURRENT_BINARY_DIR}/tiltrack${CMAKE_C_OUTPUT_EXTENSION}")

# This runs on every build, since cargo knows best what has changed. It warns if it inherits
# MAKEFLAGS that name a job server which make has not opened to it.
add_custom_target(tiltrack_cargo
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
        "${TILTRACK_CARGO}" rustc --quiet --locked --release --crate-type staticlib
        --target "${rust_target}" --target-dir "${cargo_dir}" -- "--emit=obj=${emitted}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${emitted}" "${object}"
    BYPRODUCTS "${object}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building tiltrack with cargo"
    VERBATIM)

if(TARGET tiltrack_cpu_check)
    add_dependencies(tiltrack_cargo tiltrack_cpu_check)
endif()

add_library(tiltrack STATIC "${object}")
add_library(tiltrack::tiltrack ALIAS tiltrack)
add_dependencies(tiltrack tiltrack_cargo)
set_source_files_properties("${object}" PROPERTIES EXTERNAL_OBJECT TRUE)
set_target_properties(tiltrack PROPERTIES LINKER_LANGUAGE C)
target_include_directories(tiltrack INTERFACE include)

# A program may have CPU flags of its own, which cannot be seen from here. So tell the header what
# instructions the library has, and it checks them in each file that includes it.
if(rust_target MATCHES "^thumbv(7|8m.main)")
    target_compile_definitions(tiltrack INTERFACE TILTRACK_NEEDS_THUMB2)
endif()
if(rust_target MATCHES "^thumbv7em")
    target_compile_definitions(tiltrack INTERFACE TILTRACK_NEEDS_DSP)
elseif(rust_target MATCHES "^thumbv8m")
    target_compile_definitions(tiltrack INTERFACE TILTRACK_NEEDS_ARMV8)
elseif(rust_target MATCHES "^riscv32ima?f?c-")
    target_compile_definitions(tiltrack INTERFACE TILTRACK_NEEDS_RISCV_MC)
endif()

# Rust marks its object as needing no executable stack. GNU ld then warns of every bare-metal object
# that lacks the mark, as newlib's do, unless it is told the answer.
if(rust_target MATCHES "-none-" AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_link_options(tiltrack INTERFACE "LINKER:-z,noexecstack")
endif()
