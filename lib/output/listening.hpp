#pragma once

#include <string>

#include "mode13/output.hpp"

namespace mode13 {

inline void tell_progress(const Listener& listener, std::int64_t done, std::int64_t total) {
  if (listener.on_progress) listener.on_progress(done, total);
}

inline void tell(const Listener& listener, Severity severity, const std::string& message) {
  if (listener.on_message) listener.on_message({severity, Place(), message});
}

}  // namespace mode13
