cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

add_subdirectory("${CHECKOUT}" moonnavkit)

add_executable(game ../many_agents.cpp)
target_link_libraries(game PRIVATE moonnavkit::moonnavkit)
