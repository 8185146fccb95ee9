// From a number to its grid. docs/architecture.md derives the numbering.
//
//   number = labelling (9!) x [ class | member | top filling | lower profiles | their fillings ]
#include <algorithm>

#include "grids/grids.hpp"
#include "grids/random.hpp"
#include "grids/tables.hpp"

namespace sudokit::grids {
namespace {

using namespace tables;

constexpr uint8_t kOrders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                   {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

constexpr unsigned nibble(uint64_t packed, unsigned place) { return packed >> 4 * place & 15; }
constexpr unsigned pair(uint64_t packed, unsigned place) { return packed >> 2 * place & 3; }
constexpr uint64_t class_of(uint64_t profile) { return profile >> 48; }

// Removes the lowest digit, in base `radix`, of a number and returns it.
template <class Whole>
Whole take(Whole& number, Whole radix) {
    const Whole digit = number % radix;
    number /= radix;
    return digit;
}

// The last place in a sorted table whose value is at most `value`. It has no branch to mispredict.
template <class Whole>
unsigned locate(const Whole* table, unsigned size, Whole value) {
    unsigned place = 0;
    while (size > 1) {
        const unsigned half = size / 2;
        place += table[place + half] <= value ? half : 0;
        size -= half;
    }
    return place;
}

// For each of the 560 ways to fill the first box's columns beside a given top-left digit: which
// of the eight other digits, by rank, stand for the standard digits 1-8.
struct Ranks {
    uint8_t of[560][8];
};

constexpr Ranks make_ranks() {
    Ranks ranks{};
    uint8_t columns[8] = {0, 0, 1, 1, 1, 2, 2, 2};
    for (auto& way : ranks.of) {
        int next[3] = {0, 2, 5};
        for (uint8_t rank = 0; rank < 8; ++rank) way[next[columns[rank]]++] = rank;
        std::next_permutation(columns, columns + 8);
    }
    return ranks;
}

constexpr Ranks kRanks = make_ranks();

// A filling of a band, as the row of each digit in each box.
class Band {
  public:
    Band(unsigned profile, unsigned filling, unsigned row_order)
        : profile_(kProfiles[profile]),
          filling_(kFillings[kFirstFilling[class_of(profile_)] + filling]),
          rows_(kOrders[row_order]) {}

    unsigned row(unsigned digit, unsigned box) const {
        return rows_[pair(filling_, 3 * nibble(profile_, digit) + nibble(profile_, 9 + box))];
    }

  private:
    uint64_t profile_;
    uint64_t filling_;
    const uint8_t* rows_;
};

// The two lower bands under a class's representative.
struct Lower {
    unsigned shares[3];  // Places in kShares of each stack's middle split; the bottom one follows.
    unsigned first_share;
    unsigned profiles[2];
    unsigned fillings[2];
};

Lower find_lower(unsigned kind, uint32_t rest) {
    const uint32_t* sums = kSums + kSumCount * kind;
    const unsigned both = locate(sums, kSumCount - 1, rest);
    rest -= sums[both];
    const unsigned stacks = kind * 3 * kShareCount;
    Lower lower{};
    lower.first_share = both / kShareCount;
    lower.shares[0] = 2 * (stacks + lower.first_share);
    lower.shares[1] = 2 * (stacks + kShareCount + both % kShareCount);
    const uint16_t* images[2];
    unsigned seconds[2];
    for (unsigned band = 0; band < 2; ++band) {
        images[band] = kRelabelled + kSplitCount * (2 * lower.first_share + band);
        seconds[band] = kSplitCount * images[band][kShareSplits[lower.shares[1] + band]];
    }
    for (unsigned third = 2 * (stacks + 2 * kShareCount);; third += 2) {
        const unsigned middle = seconds[0] + images[0][kShareSplits[third]];
        const unsigned bottom = seconds[1] + images[1][kShareSplits[third + 1]];
        const uint32_t weight = uint32_t{kWeights[middle]} * kWeights[bottom];
        if (rest < weight) {
            lower.shares[2] = third;
            lower.profiles[0] = middle;
            lower.profiles[1] = bottom;
            lower.fillings[1] = take<uint32_t>(rest, kWeights[bottom]);
            lower.fillings[0] = rest;
            return lower;
        }
        rest -= weight;
    }
}

}  // namespace

void grid_at(const Number& number, uint8_t* grid) {
    uint64_t labelling = number.middle;
    uint64_t rest = take(labelling, kMiddlesPerLabelling) * kLows + number.low;
    const uint8_t* column_orders[3] = {kOrders[0], nullptr, nullptr};
    column_orders[2] = kOrders[take<uint64_t>(labelling, 6)];
    column_orders[1] = kOrders[take<uint64_t>(labelling, 6)];
    const uint64_t swap_rows = take<uint64_t>(labelling, 2);
    uint8_t labels[9] = {static_cast<uint8_t>(number.ninth + 1)};
    for (int digit = 1; digit < 9; ++digit) {
        const uint8_t rank = kRanks.of[labelling][digit - 1];
        labels[digit] = static_cast<uint8_t>(rank + 1 + (rank >= number.ninth ? 1 : 0));
    }

    const unsigned kind = locate(kFirstGrid, kClassCount, rest);
    rest -= kFirstGrid[kind];
    const auto lower_rows = static_cast<unsigned>(take<uint64_t>(rest, 36));
    const uint64_t completion = take<uint64_t>(rest, kSums[kSumCount * (kind + 1) - 1]);
    auto member = static_cast<uint32_t>(rest);
    const uint32_t filling = take(member, kFirstFilling[kind + 1] - kFirstFilling[kind]);
    const uint32_t profile = kMembers[kFirstMember[kind] + member];
    const uint64_t to_representative = kProfiles[profile];
    const uint32_t model = kMembers[kFirstMember[kind]];
    const Lower lower = find_lower(kind, static_cast<uint32_t>(completion));

    const Band top(profile, filling, 0);
    uint8_t top_rows[3];  // The first column reads 0, 1, 2 or 0, 2, 1.
    for (unsigned digit = 0; digit < 3; ++digit) {
        top_rows[top.row(digit, 0)] = kOrders[swap_rows][digit];
    }
    const Band bands[2] = {{lower.profiles[0], lower.fillings[0], lower_rows / 6},
                           {lower.profiles[1], lower.fillings[1], lower_rows % 6}};
    const uint32_t splits[3] = {0, profile / kSplitCount, profile % kSplitCount};
    const uint32_t model_splits[3] = {0, model / kSplitCount, model % kSplitCount};
    for (unsigned stack = 0; stack < 3; ++stack) {
        const unsigned model_stack = nibble(to_representative, 9 + stack);
        uint8_t* corner = grid + 3 * stack;
        uint8_t columns[3];  // By the representative's columns.
        for (unsigned digit = 0; digit < 9; ++digit) {
            const uint8_t column = column_orders[stack][pair(kSplits[splits[stack]], digit)];
            const uint32_t model_split = kSplits[model_splits[model_stack]];
            columns[pair(model_split, nibble(to_representative, digit))] = column;
            corner[9 * top_rows[top.row(digit, stack)] + column] = labels[digit];
        }
        for (unsigned band = 0; band < 2; ++band) {
            const uint32_t share = kShares[lower.shares[model_stack] + band];
            const uint64_t standard = kLabels[2 * lower.first_share + band];
            for (unsigned digit = 0; digit < 9; ++digit) {
                const unsigned model_digit = nibble(to_representative, digit);
                const unsigned row = bands[band].row(nibble(standard, model_digit), model_stack);
                corner[27 * (band + 1) + 9 * row + columns[pair(share, model_digit)]] =
                    labels[digit];
            }
        }
    }
}

void uniform(const Order& order, Number start) {
    const Feistel<kMiddles, kLows> shuffle(order.seed);
    for (size_t i = 0; i < order.count; ++i) {
        Number number = start;
        if (order.first != 0) number.ninth = static_cast<uint64_t>(order.first - 1);
        shuffle.apply(number.middle, number.low, number.ninth << 40);
        if (order.first == 0) {  // One more round, on the ninth.
            number.ninth =
                (number.ninth + (mix(mix(number.middle + order.seed) + number.low) >> 1)) % 9;
        }
        grid_at(number, order.out + kCells * i);
        if (++start.low < kLows) continue;
        start.low = 0;
        if (++start.middle < kMiddles) continue;
        start.middle = 0;
        ++start.ninth;
    }
}

}  // namespace sudokit::grids
