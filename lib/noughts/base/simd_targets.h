// Chooses the Highway targets. Include it before any Highway header.
#pragma once

// The kernels keep vectors in arrays, which needs a width that is known at compile time. Machines
// with SVE run the NEON code. SSSE3 without SSE4 is too rare to be worth its build time.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

#include "hwy/targets.h"
