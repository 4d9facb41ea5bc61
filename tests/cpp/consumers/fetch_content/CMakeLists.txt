cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

include(FetchContent)
FetchContent_Declare(moonnavkit GIT_REPOSITORY "${REPOSITORY_URL}" GIT_TAG "${REVISION}")
FetchContent_MakeAvailable(moonnavkit)

add_executable(game ../many_agents.cpp)
target_link_libraries(game PRIVATE moonnavkit::moonnavkit)
