#pragma once

#include "mode13/output.hpp"
#include "mode13/runtime.hpp"
#include "mode13/scene.hpp"
