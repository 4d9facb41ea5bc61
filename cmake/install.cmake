# Install rules and the release archive. No installed file names the prefix, so it may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# From 4.5, CMake warns of a generated file unless it is told which target makes it.
set(made_by_cargo "")
if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.5)
    set(made_by_cargo BUILD_DEPENDS moonnavkit_shared moonnavkit_static moonnavkit_notices)
endif()

set(notices "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES")
add_custom_target(
    moonnavkit_notices
    ALL
    COMMAND
        "${CMAKE_COMMAND}" "-DCARGO=${MOONNAVKIT_CARGO}" "-DFEATURE_FLAGS=${feature_flags}"
        "-DRUST_TARGET=${rust_target}" "-DOUTPUT=${notices}" -P cmake/notices.cmake
    BYPRODUCTS "${notices}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM
)

install(FILES include/moonnavkit.h include/moonnavkit.hpp TYPE INCLUDE)
install(
    FILES LICENSE "${notices}"
    DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/moonnavkit"
    ${made_by_cargo}
)
install(FILES "${built_dir}/${static_name}" TYPE LIB ${made_by_cargo})
install(IMPORTED_RUNTIME_ARTIFACTS moonnavkit::shared)
if(import_name)
    install(FILES "${built_dir}/${import_name}" TYPE LIB ${made_by_cargo})
endif()

# Not in the top of the build tree, where find_package would take them for an install.
set(staging_dir "${PROJECT_BINARY_DIR}/to-install")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/moonnavkit")
configure_package_config_file(
    cmake/moonnavkit-config.cmake.in
    "${staging_dir}/moonnavkit-config.cmake"
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
)
write_basic_package_version_file(
    "${staging_dir}/moonnavkit-config-version.cmake"
    COMPATIBILITY SameMajorVersion
)
install(
    FILES
        "${staging_dir}/moonnavkit-config.cmake"
        "${staging_dir}/moonnavkit-config-version.cmake"
        "${PROJECT_BINARY_DIR}/moonnavkit-targets.cmake"
    DESTINATION "${package_dir}"
)

cmake_path(
    RELATIVE_PATH CMAKE_INSTALL_PREFIX
    BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
    OUTPUT_VARIABLE pc_to_prefix
)
# Appending an absolute folder, as some distributions give, replaces the prefix.
set(pc_prefix "\${prefix}")
cmake_path(APPEND pc_prefix "${CMAKE_INSTALL_INCLUDEDIR}" OUTPUT_VARIABLE pc_includedir)
cmake_path(APPEND pc_prefix "${CMAKE_INSTALL_LIBDIR}" OUTPUT_VARIABLE pc_libdir)
list(JOIN system_libraries " " pc_system_libraries)
configure_file(cmake/moonnavkit.pc.in "${staging_dir}/moonnavkit.pc" @ONLY)
install(FILES "${staging_dir}/moonnavkit.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_PACKAGE_FILE_NAME moonnavkit-${PROJECT_VERSION}-${rust_target})
    if(NOT MOONNAVKIT_FORMATS)
        string(APPEND CPACK_PACKAGE_FILE_NAME -no-formats)
    endif()
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    set(CPACK_PACKAGE_CHECKSUM SHA256)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
