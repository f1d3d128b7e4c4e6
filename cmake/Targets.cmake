# The compiler settings of all the project's code.
function(mode13_settings target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_features(${target} PUBLIC cxx_std_20)
  # A fused multiply-add rounds once instead of twice, so pixels would depend on the CPU.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${MODE13_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # False alarms in std::string: bug 105329.
  endif()
endfunction()

# Gives `target` every source under the current folder, and those settings.
function(mode13_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  target_sources(${target} PRIVATE ${sources})
  mode13_settings(${target})

  # With CMAKE_UNITY_BUILD each folder is one translation unit, which saves much time.
  # Highway kernels include themselves, and third-party code has its own macros: both stay apart.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  list(FILTER sources EXCLUDE REGEX "(_simd|_implementation)\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
