find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(MODE13_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

add_library(mode13 STATIC)
add_library(mode13::mode13 ALIAS mode13)
mode13_sources(mode13)
set_target_properties(mode13 PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(mode13 PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(mode13 SYSTEM PRIVATE ${MODE13_STB_DIR})
target_link_libraries(mode13 PRIVATE ${MODE13_LINKED}
  $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(core/runtime.cpp PROPERTIES
  COMPILE_DEFINITIONS MODE13_VERSION="${PROJECT_VERSION}")
# The sampler fetches texels with plain loads and stores, which compilers slow down by vectorising.
set_source_files_properties(texture/sampler_simd.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")

# Instrumented kernels take long to optimise, but unoptimised these would slow the tests by minutes.
file(GLOB palette_kernels color/*_simd.cpp output/gif/*_simd.cpp)
set_source_files_properties(${palette_kernels} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Sanitize>:-O1>)

# The fallback target is the 128-bit emulation, so a kernel is written once for every target.
# Scalable vectors cannot be members of a struct; the other targets left out add only build time.
set(MODE13_SIMD AVX3 AVX2 SSE4 NEON CACHE STRING "Highway targets to build, besides the fallback")
list(TRANSFORM MODE13_SIMD PREPEND "|HWY_" OUTPUT_VARIABLE targets)
string(CONCAT targets HWY_EMU128 ${targets})
target_compile_definitions(mode13 PRIVATE HWY_BROKEN_EMU128=0 "HWY_DISABLED_TARGETS=(~(${targets}))")

include(codec/model/Libraries.cmake)
