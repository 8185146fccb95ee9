// The search for the shortest chain of implications. Python rates, chooses and words the result.
//
// A claim is 2 * candidate + 1 if the candidate is true, and 2 * candidate if it is false.
// Ties go to the chain found first, so the order of each loop is part of the rating scale.
#pragma once

#include <optional>
#include <vector>

#include "logic/patterns.hpp"

namespace sudokit::logic {

struct Inference {
    int claim;
    std::vector<int> premises;   // Earlier claims. An assumption has none.
    std::optional<Shape> shape;  // Of the cover that it rests on, if any.
};

// Which strong links a single chain may use.
enum class Links { kHouses, kCells, kBoth };

// The shortest chain of at most `limit` claims that leads from a claim to its opposite, or else
// the shortest closed loop that strikes something out. Empty if there is none.
std::vector<int> shortest_chain(const Marks& marks, Links links, int limit);
std::vector<int> shortest_cycle(const Marks& marks, Links links, int limit);

// How far an assumption is followed. All but kStatic remember what they have struck out.
enum class Reach { kOneDigit, kStatic, kDynamic, kCovers };

// Branches that agree (from a candidate's two values, a cell's digits or a digit's places), or
// two from one assumption that clash. Of two proofs of one size, the earlier form wins.
enum class Form { kBothWays, kCell, kHouse, kClash };

struct Proof {
    Form form;
    std::vector<std::vector<Inference>> branches;
};

std::optional<Proof> smallest_proof(const Marks& marks, Reach reach);

}  // namespace sudokit::logic
