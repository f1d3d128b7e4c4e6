add_executable(mode13_bench)
mode13_sources(mode13_bench)
target_link_libraries(mode13_bench PRIVATE mode13::mode13 fmt::fmt)
