cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(MODE13_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(mode13 GIT_REPOSITORY ${MODE13_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mode13)
else()
  find_package(mode13 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE mode13::mode13)
