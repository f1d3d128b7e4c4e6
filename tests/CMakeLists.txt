find_package(Catch2 REQUIRED)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)

add_executable(mode13_tests)
mode13_sources(mode13_tests)
set_source_files_properties(install/consumer/main.cpp PROPERTIES HEADER_FILE_ONLY ON) # Built apart.
add_dependencies(mode13_tests mode13_cli)
target_link_libraries(mode13_tests PRIVATE mode13::mode13 Catch2::Catch2 PNG::PNG glm::glm
  ${MODE13_LINKED})
# Test code takes longer to optimise than to run.
target_compile_options(mode13_tests PRIVATE -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "MODE13_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";MODE13_PROGRAM=\"$<TARGET_FILE:mode13_cli>\"")

include(Catch)
catch_discover_tests(mode13_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: " TIMEOUT 300)
