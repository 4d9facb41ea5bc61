foreach(
    source
    IN
    ITEMS
        agents.cpp
        crowds.cpp
        fields.cpp
        fleets.cpp
        simulations.cpp
        grids.cpp
        orders.cpp
        owners.cpp
        terrain.cpp
        worlds.cpp
        ../released/client.cpp
        ../released/v0_1_1/client.cpp
)
    string(REGEX REPLACE "^\\.\\./|\\.cpp$" "" name ${source})
    string(MAKE_C_IDENTIFIER ${name} name)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE moonnavkit::moonnavkit)
    target_compile_features(test_${name} PRIVATE cxx_std_17)
    target_compile_definitions(
        test_${name}
        PRIVATE MOONNAVKIT_FORMATS=$<BOOL:${MOONNAVKIT_FORMATS}>
    )
    # An imported target's headers are system headers, whose warnings would be hidden.
    set_target_properties(test_${name} PROPERTIES CXX_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
    if(NOT MSVC)
        target_compile_options(
            test_${name}
            PRIVATE -fno-exceptions -fno-rtti -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror
        )
    endif()
    add_test(NAME ${name} COMMAND test_${name})
endforeach()

add_test(
    NAME rust_target
    COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/rust_target.cmake"
)
