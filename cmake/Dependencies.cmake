# What the compiled library links against. The installed package finds the same list.
find_package(fmt REQUIRED)
find_package(GIF REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MODE13_C_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
  libdeflate libexif libturbojpeg libxxhash)
set(MODE13_LINKED fmt::fmt GIF::GIF hwy::hwy TBB::tbb PkgConfig::MODE13_C_LIBRARIES)
