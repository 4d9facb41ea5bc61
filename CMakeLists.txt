# Builds the library with Cargo and gives it to CMake as moonnavkit::moonnavkit. See docs/cpp.md.
cmake_minimum_required(VERSION 3.21...4.1)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" crate_version "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)
project(
    moonnavkit
    VERSION ${crate_version}
    DESCRIPTION "Exact, deterministic, weighted multi-goal flow fields on grids"
    LANGUAGES C
)

option(MOONNAVKIT_FORMATS "Read ROS maps, images and CSV" ON)
option(MOONNAVKIT_INSTALL "Add MoonNavKit's install rules" ${PROJECT_IS_TOP_LEVEL})
option(MOONNAVKIT_TESTS "Build the tests of the C++ header" OFF)
set(MOONNAVKIT_RUST_TARGET "" CACHE STRING "Rust's target triple; empty to follow the compiler")
set(MOONNAVKIT_CARGO_PROFILE release CACHE STRING "Cargo's profile: release or dev")
# In the shared folder itself, a build of the Godot or Python crate would overwrite the library
# with its own, and Cargo would still take that for fresh.
set(own_target_dir "")
if(NOT "$ENV{CARGO_TARGET_DIR}" STREQUAL "")
    set(own_target_dir "$ENV{CARGO_TARGET_DIR}/plugin")
endif()
set(MOONNAVKIT_CARGO_TARGET_DIR "${own_target_dir}" CACHE PATH "Where Cargo builds")

include(cmake/cargo.cmake)

set(_moonnavkit_scope GLOBAL)
set(_moonnavkit_include_dir "${PROJECT_SOURCE_DIR}/include")
set(_moonnavkit_library_dir "${built_dir}")
set(_moonnavkit_runtime_dir "${built_dir}")
configure_file(cmake/moonnavkit-targets.cmake.in moonnavkit-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/moonnavkit-targets.cmake")
add_dependencies(moonnavkit::shared moonnavkit_shared)
add_dependencies(moonnavkit::static moonnavkit_static)

if(MOONNAVKIT_INSTALL)
    include(cmake/install.cmake)
endif()

if(MOONNAVKIT_TESTS)
    enable_language(CXX)
    enable_testing()
    add_subdirectory(tests/cpp)
endif()
