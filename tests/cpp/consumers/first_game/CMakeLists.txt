cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(moonnavkit 0.2 REQUIRED)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE moonnavkit::moonnavkit)
