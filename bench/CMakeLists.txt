find_package(assimp REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

add_executable(glpeer peer/glpeer.cpp)
mode13_settings(glpeer)
target_link_libraries(glpeer PRIVATE assimp::assimp glm::glm OpenGL::OpenGL OpenGL::EGL PkgConfig::STB)

add_subdirectory(suite)
