# Sets `result` to the name that rust_target.c gives the CPU under `options`, or to nothing.
function(tiltrack_ask_compiler result options)
    # Options that come by way of a target keep their `SHELL:` and their generator expressions.
    set_property(TARGET tiltrack_options PROPERTY INTERFACE_COMPILE_OPTIONS "${options}")
    if(CMAKE_BUILD_TYPE)
        set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
    endif()
    try_compile(compiled "${CMAKE_CURRENT_BINARY_DIR}/rust_target"
        "${PROJECT_SOURCE_DIR}/cmake/rust_target.c"
        LINK_LIBRARIES tiltrack_options OUTPUT_VARIABLE errors)
    string(REGEX MATCH "tiltrack_cpu_is_([a-z0-9_]+)" answer "${errors}")
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Sets `result` to Rust's target for that CPU, or to nothing.
function(tiltrack_target_for result cpu)
    execute_process(COMMAND "${TILTRACK_CARGO}" -vV OUTPUT_VARIABLE about_cargo)
    string(REGEX MATCH "host: ([^-]+)([^\r\n]+)" host "${about_cargo}")
    set(host_cpu "${CMAKE_MATCH_1}")
    set(host_system "${CMAKE_MATCH_2}")
    set(desktop_cpus x86_64 i686 aarch64)

    if(cpu MATCHES "_none_")
        string(REPLACE "v8m_" "v8m." target "${cpu}")
        string(REPLACE "_" "-" target "${target}")
    elseif(CMAKE_CROSSCOMPILING)
        set(target "")
    elseif(NOT host_cpu IN_LIST desktop_cpus)
        set(target "${host_cpu}${host_system}")
    elseif(cpu IN_LIST desktop_cpus)
        set(target "${cpu}${host_system}")
    else()
        set(target "")
    endif()
    set(${result} "${target}" PARENT_SCOPE)
endfunction()

# Sets `result` to Rust's name for the CPU that the C compiler builds for, and adds the library
# `tiltrack_cpu_check`, which compiles only if that is right.
function(tiltrack_detect_rust_target result)
    add_library(tiltrack_options INTERFACE IMPORTED)
    get_directory_property(options COMPILE_OPTIONS)
    set(cpu "")
    if(NOT options MATCHES "\\$<TARGET_")
        tiltrack_ask_compiler(cpu "${options}")
    endif()
    if(NOT cpu)
        # Some option needs one of the project's targets or headers, which a trial build lacks.
        list(FILTER options INCLUDE REGEX "^(SHELL:)?-m[^$>]*$")
        tiltrack_ask_compiler(cpu "${options}")
    endif()

    tiltrack_target_for(target "${cpu}")
    if(NOT target)
        message(FATAL_ERROR "tiltrack cannot tell which CPU this project is for. Set "
            "TILTRACK_RUST_TARGET to a name from `rustc --print target-list`, such as "
            "-DTILTRACK_RUST_TARGET=thumbv6m-none-eabi for a Cortex-M0.")
    endif()
    set(${result} "${target}" PARENT_SCOPE)

    # Only the real build sees every flag, such as those that `link_libraries` brings.
    add_library(tiltrack_cpu_check OBJECT cmake/rust_target.c)
    target_compile_definitions(tiltrack_cpu_check PRIVATE TILTRACK_CPU_IS_CHOSEN tiltrack_cpu_is_${cpu})
endfunction()
