#pragma once

#include "golden/suite.hpp"

namespace mode13 {

/// The run as JUnit XML, with a test case for each scene.
std::string junit_xml(const SuiteRun& run);

}  // namespace mode13
