// Pencil marks, seen as 324 choices. The numbering is that of `_logic/marks.py`.
//
//   candidate   9 * cell + digit                     (digits count from 0)
//   choice      0..80: the digits of a cell          slot = digit
//               81 + 9 * house + digit: its places   slot = position in the house
//
// Exactly one candidate of a choice is true, and each candidate is in four choices.
#pragma once

#include <array>
#include <bit>

#include "board.hpp"

namespace sudokit::logic {

inline constexpr int kCandidates = kCells * kDigits;
inline constexpr int kChoices = 4 * kCells;
inline constexpr int kRows = 0, kColumns = 9, kBoxes = 18, kHouses = 27;

constexpr int places(int house, int digit) { return kCells + 9 * house + digit; }

constexpr int cell_at(int house, int slot) {
    const int n = house % 9;
    if (house < kBoxes) return house < kColumns ? 9 * n + slot : 9 * slot + n;
    return 27 * (n / 3) + 3 * (n % 3) + 9 * (slot / 3) + slot % 3;
}

struct Home {
    uint16_t choice, bit;
};

inline constexpr struct Tables {
    uint16_t members[kChoices][9]{};
    Home homes[kCandidates][4]{};  // Cell, box, row, column: the order that breaks ties.
    uint8_t count[512]{};          // Baseline x86-64 has no instruction for it.

    constexpr Tables() {
        for (int choice = 0; choice < kChoices; ++choice) {
            const int kind = choice / kCells, house = choice / 9 - 9;
            for (int slot = 0; slot < 9; ++slot) {
                const int member = kind ? 9 * cell_at(house, slot) + choice % 9 : 9 * choice + slot;
                members[choice][slot] = member;
                homes[member][kind ? kind % 3 + 1 : 0] = {uint16_t(choice), uint16_t(1 << slot)};
            }
        }
        for (unsigned slots = 0; slots < 512; ++slots) count[slots] = std::popcount(slots);
    }
} kTables;

inline int member(int choice, unsigned slots) {
    return kTables.members[choice][std::countr_zero(slots)];
}

// The open slots of every choice. A filled cell has no candidates.
struct Marks {
    std::array<uint16_t, kChoices> open{};

    bool has(int candidate) const { return open[candidate / 9] >> (candidate % 9) & 1; }
    int count(int choice) const { return kTables.count[open[choice]]; }

    void flip(int candidate) {
        for (const Home home : kTables.homes[candidate]) open[home.choice] ^= home.bit;
    }

    // Visits the candidates that the choice has on entry, in order.
    void each(int choice, auto visit) const {
        for (unsigned rest = open[choice]; rest; rest &= rest - 1) visit(member(choice, rest));
    }
};

}  // namespace sudokit::logic
