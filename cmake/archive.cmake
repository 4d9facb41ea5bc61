# Makes the release archive: cmake [-D MOONNAVKIT_<OPTION>=<value>]... -P cmake/archive.cmake
cmake_minimum_required(VERSION 3.21...4.1)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH source_dir)
if(NOT MOONNAVKIT_ARCHIVE_DIR)
    set(MOONNAVKIT_ARCHIVE_DIR "${source_dir}/target/archive")
endif()
set(build_dir "${MOONNAVKIT_ARCHIVE_DIR}/build")
cmake_path(ABSOLUTE_PATH MOONNAVKIT_ARCHIVE_DIR OUTPUT_VARIABLE output_dir)

get_cmake_property(settings CACHE_VARIABLES)
list(FILTER settings INCLUDE REGEX "^(MOONNAVKIT_.*|CMAKE_TOOLCHAIN_FILE)$")
list(REMOVE_ITEM settings MOONNAVKIT_ARCHIVE_DIR)
set(definitions -DCMAKE_INSTALL_LIBDIR=lib "-DCPACK_OUTPUT_FILE_PREFIX=${output_dir}")
foreach(setting IN LISTS settings)
    list(APPEND definitions "-D${setting}=${${setting}}")
endforeach()

# An earlier run's options must not reach this archive.
file(REMOVE_RECURSE "${build_dir}/CMakeCache.txt" "${build_dir}/CMakeFiles")
execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${source_dir}" -B "${build_dir}" ${definitions}
    COMMAND_ERROR_IS_FATAL ANY
)
execute_process(
    COMMAND "${CMAKE_COMMAND}" --build "${build_dir}" --config Release --target package
    COMMAND_ERROR_IS_FATAL ANY
)
