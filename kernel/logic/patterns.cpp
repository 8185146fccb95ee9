#include "logic/patterns.hpp"

namespace sudokit::logic {
namespace {

bool fill_if_single(Marks& marks, int choice) {
    if (marks.count(choice) != 1) return false;
    for (const Home home : kTables.homes[member(choice, marks.open[choice])]) {
        marks.each(home.choice, [&](int candidate) { marks.flip(candidate); });
    }
    return true;
}

bool sweep(Marks& marks, int kind) {
    bool filled = false;
    for (int house = 0; house < kHouses; ++house) {
        if (kind < (house < kBoxes ? 3 : 2)) {
            unsigned blanks = 0;
            for (int digit = 0; digit < 9; ++digit) blanks |= marks.open[places(house, digit)];
            if (kTables.count[blanks] != 1) continue;
        }
        for (int digit = 0; digit < 9; ++digit)
            filled |= fill_if_single(marks, places(house, digit));
    }
    for (int cell = 0; kind == 4 && cell < kCells; ++cell) filled |= fill_if_single(marks, cell);
    return filled;
}

// Nine choices crossed by nine others: slot j of rows[i] is also a candidate of columns[j].
struct Matrix {
    int rows[9], columns[9];
};

// Adds `left` more rows, all before `end`, to those `taken`, which reach the columns `reached`.
void extend(const Marks& marks, const Matrix& matrix, int size, int left, int end, unsigned taken,
            unsigned reached, std::vector<Cover>& found) {
    for (int i = left - 1; left > 0 && i < end; ++i) {
        const unsigned slots = marks.open[matrix.rows[i]];
        if (kTables.count[slots] < 2 || kTables.count[reached | slots] > size) continue;
        extend(marks, matrix, size, left - 1, i, taken | 1U << i, reached | slots, found);
    }
    if (left > 0 || kTables.count[reached] != size) return;
    unsigned others = 0;
    for (int i = 0; i < 9; ++i) others |= taken >> i & 1 ? 0 : marks.open[matrix.rows[i]];
    if (!(others & reached)) return;
    Cover& cover = found.emplace_back();
    for (int i = 0; i < 9; ++i) {
        if (taken >> i & 1) cover.base.push_back(matrix.rows[i]);
        if (reached >> i & 1) cover.cover.push_back(matrix.columns[i]);
    }
}

// Tries nine houses against those that cross them, given as an index of `Tables::homes`.
void find_locked(const Marks& marks, int houses, int crossing, std::vector<Cover>& found) {
    for (int base = places(houses, 0); base < places(houses + 9, 0); ++base) {
        if (marks.count(base) < 2 || marks.count(base) > 3) continue;
        const int cover = kTables.homes[member(base, marks.open[base])][crossing].choice;
        bool inside = marks.count(cover) > marks.count(base);
        marks.each(base, [&](int at) { inside &= kTables.homes[at][crossing].choice == cover; });
        if (inside) found.push_back({{base}, {cover}});
    }
}

}  // namespace

int fill_singles(Marks& marks, int highest) {
    int used = 0;
    for (int kind = 1; kind <= highest; ++kind) {
        while (sweep(marks, kind)) used = kind;
    }
    return used;
}

std::vector<Cover> find_covers(const Marks& marks, Shape shape, int size) {
    std::vector<Cover> found;
    if (shape == Shape::kLocked) {
        find_locked(marks, kBoxes, 3, found);
        find_locked(marks, kBoxes, 2, found);
        find_locked(marks, kColumns, 1, found);
        find_locked(marks, kRows, 1, found);
        return found;
    }
    for (int n = 0; n < (shape == Shape::kFish ? 18 : kHouses); ++n) {
        const int house = kBoxes - n / 9 * 9 + n % 9;  // Boxes, then columns, then rows.
        Matrix matrix;
        for (int i = 0; i < 9; ++i) {
            const bool fish = shape == Shape::kFish;
            matrix.rows[i] = fish ? places(kColumns + i, n % 9) : places(house, i);
            matrix.columns[i] = fish ? places(kRows + i, n % 9) : cell_at(house, i);
        }
        if (shape == Shape::kNaked || (shape == Shape::kFish && n >= 9)) {
            std::swap(matrix.rows, matrix.columns);
        }
        extend(marks, matrix, size, size, 9, 0, 0, found);
    }
    return found;
}

}  // namespace sudokit::logic
