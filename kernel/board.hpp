// The sizes and the cell encoding that the whole kernel shares.
//
// A puzzle or a grid is 81 bytes in reading order: 1-9 for a digit, 0 for a blank.
// A batch is such records end to end.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sudokit {

inline constexpr int kCells = 81;
inline constexpr int kDigits = 9;

}  // namespace sudokit
