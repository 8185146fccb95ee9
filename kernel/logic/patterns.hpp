// The two scans that run before almost every step: for singles, and for covers.
#pragma once

#include <vector>

#include "logic/marks.hpp"

namespace sudokit::logic {

// Fills in singles, using the next kind only when the earlier ones are stuck: 1 the last cell of
// a house, 2 hidden in a box, 3 hidden in a line, 4 naked. Returns the highest kind used, or 0.
int fill_singles(Marks& marks, int highest);

// Some choices (the base) whose candidates all lie in as many others (the cover). The base takes
// up every truth of the cover, so the cover's other candidates are false.
struct Cover {
    std::vector<int> base, cover;
};

enum class Shape { kLocked, kHidden, kNaked, kFish };

// Lists the covers that strike something out. Locked candidates have size 1, whatever `size` is.
std::vector<Cover> find_covers(const Marks& marks, Shape shape, int size);

}  // namespace sudokit::logic
