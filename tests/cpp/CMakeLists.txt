foreach(name IN ITEMS agents fields grids owners)
    add_executable(test_${name} ${name}.cpp)
    target_link_libraries(test_${name} PRIVATE moonnavkit::moonnavkit)
    target_compile_features(test_${name} PRIVATE cxx_std_17)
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
target_compile_definitions(test_grids PRIVATE MOONNAVKIT_FORMATS=$<BOOL:${MOONNAVKIT_FORMATS}>)
