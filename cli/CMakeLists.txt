find_package(CLI11 REQUIRED)

add_executable(mode13_cli)
mode13_sources(mode13_cli)
set_target_properties(mode13_cli PROPERTIES
  OUTPUT_NAME mode13 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mode13_cli PRIVATE mode13::mode13 CLI11::CLI11 fmt::fmt)
# Nothing here is hot, and CLI11 takes long to optimise.
target_compile_options(mode13_cli PRIVATE $<$<CONFIG:Release>:-O1>)

# The starter scenes are compiled in, so that the program needs no data folder.
file(GLOB starters CONFIGURE_DEPENDS starters/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starters})
foreach(starter IN LISTS starters)
  cmake_path(GET starter STEM name)
  file(READ ${starter} text)
  string(APPEND starter_entries "Starter{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT starters.inc CONTENT "@starter_entries@" @ONLY)
target_include_directories(mode13_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
