// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "absl/numeric/int128.h"

namespace noughts::internal {

// 5478 is "5478".
std::string Decimal(absl::uint128 number);

// 5478 is "5,478".
std::string Grouped(absl::uint128 number);

// "1 board", "5,478 boards".
std::string Counted(absl::uint128 number, const std::string& noun);

// "512M" or "1.5G", in powers of 1024 and rounded up, so that it serves as a value for --memory.
std::string ByteSize(uint64_t bytes);

// "0.25 s", "12 s", "3 min 20 s" or "2 h 5 min".
std::string TimeSpan(double seconds);

}  // namespace noughts::internal
