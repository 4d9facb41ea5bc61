# Writes the licences of the crates that the library links to OUTPUT. Takes CARGO, FEATURE_FLAGS
# and RUST_TARGET.
cmake_minimum_required(VERSION 3.21...4.1)

execute_process(
    COMMAND
        "${CARGO}" tree ${FEATURE_FLAGS} --target ${RUST_TARGET} --edges normal,no-proc-macro
        --prefix none --color never
    OUTPUT_VARIABLE linked
    COMMAND_ERROR_IS_FATAL ANY
)
execute_process(
    COMMAND "${CARGO}" metadata ${FEATURE_FLAGS} --filter-platform ${RUST_TARGET} --format-version 1
    OUTPUT_VARIABLE metadata
    COMMAND_ERROR_IS_FATAL ANY
)
string(JSON packages GET "${metadata}" packages)
string(JSON count LENGTH "${packages}")
math(EXPR last "${count} - 1")

file(
    WRITE "${OUTPUT}"
    "MoonNavKit links Rust's standard library (MIT OR Apache-2.0), and these crates.\n"
)
foreach(index RANGE ${last})
    string(JSON package GET "${packages}" ${index})
    foreach(key name version license manifest_path)
        string(JSON ${key} GET "${package}" ${key})
    endforeach()
    # The first line is MoonNavKit's own, which this passes over.
    string(FIND "${linked}" "\n${name} v${version}" place)
    if(place EQUAL -1)
        continue()
    endif()
    cmake_path(GET manifest_path PARENT_PATH folder)
    file(GLOB texts LIST_DIRECTORIES false "${folder}/[Ll][Ii][Cc][Ee][Nn]*" "${folder}/NOTICE*")
    file(APPEND "${OUTPUT}" "\n======== ${name} ${version} (${license})\n")
    foreach(path IN LISTS texts)
        file(READ "${path}" text)
        file(APPEND "${OUTPUT}" "\n${text}")
    endforeach()
endforeach()
