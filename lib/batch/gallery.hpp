#pragma once

#include "batch/batch.hpp"

namespace mode13 {

/// A page for the plan's folder that shows this run's `results`, and beside them whatever other
/// shards have finished.
std::string gallery_page(const Plan& plan, std::span<const JobResult> results);

}  // namespace mode13
