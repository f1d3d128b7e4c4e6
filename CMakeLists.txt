cmake_minimum_required(VERSION 3.22)
set(CMAKE_CXX_FLAGS_SANITIZE
  "-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all"
  CACHE STRING "Flags of the Sanitize build type, for Clang")
project(mode13 VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Offline renderer for classic software effects")

option(MODE13_PROGRAM "Build the program, and the rules that install it" ${PROJECT_IS_TOP_LEVEL})
option(MODE13_TESTS "Build the tests" OFF)
option(MODE13_BENCH "Build the benchmark and its OpenGL peer" OFF)
option(MODE13_FUZZ "Build the fuzzers, which need Clang" OFF)
option(MODE13_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib)
if(MODE13_PROGRAM)
  add_subdirectory(cli)
  include(cmake/Install.cmake)
endif()
if(MODE13_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MODE13_BENCH)
  add_subdirectory(bench)
endif()
if(MODE13_FUZZ)
  add_subdirectory(fuzz)
endif()
