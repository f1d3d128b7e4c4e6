find_package(CLI11 REQUIRED)

add_executable(mode13_cli)
mode13_sources(mode13_cli)
set_target_properties(mode13_cli PROPERTIES
  OUTPUT_NAME mode13 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mode13_cli PRIVATE mode13::mode13 CLI11::CLI11 fmt::fmt)
# Nothing here is hot, and CLI11 takes long to optimise.
target_compile_options(mode13_cli PRIVATE $<$<CONFIG:Release>:-O1>)
