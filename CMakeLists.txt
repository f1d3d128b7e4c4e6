cmake_minimum_required(VERSION 3.22)
project(mode13 VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Offline renderer for classic software effects")

option(MODE13_TESTS "Build the tests" OFF)
option(MODE13_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib)
add_subdirectory(cli)
if(MODE13_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
