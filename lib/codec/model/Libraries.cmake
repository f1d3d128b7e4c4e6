# Correctly rounded, so a model's numbers are the same on every system, and blind to the locale.
find_package(FastFloat REQUIRED)
target_link_libraries(mode13 PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
