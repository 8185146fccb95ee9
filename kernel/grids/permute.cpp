// Grids whose rows are rotations of the first.
#include <cstring>

#include "grids/grids.hpp"
#include "grids/random.hpp"

namespace sudokit::grids {

void permute(const Order& order, uint64_t start) {
    constexpr uint64_t kHalves = 1680;  // Near the square root, to balance the Feistel network.
    constexpr uint64_t kRests = kPermuteCount / kHalves;
    // For each order of a band's rows: the place of the rotation by 0, 3 and 6 more.
    constexpr uint8_t kPlaces[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                       {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
    const Feistel<kHalves, kRests> shuffle(order.seed);
    uint8_t others[8];
    for (int i = 0; i < 8; ++i) others[i] = static_cast<uint8_t>(i + 1 + (i + 1 >= order.first));
    uint64_t all_others;
    std::memcpy(&all_others, others, 8);

    for (size_t i = 0; i < order.count; ++i) {
        uint64_t high = (start + i) / kRests;
        uint64_t low = (start + i) % kRests;
        shuffle.apply(high, low, 0);
        auto number = static_cast<uint32_t>(high * kRests + low);
        const uint8_t* places[3] = {kPlaces[0], kPlaces[number % 6], kPlaces[number / 6 % 6]};
        number /= 36;
        // The row is its head and a word of eight bytes, so that rotating it stays in registers.
        uint64_t unused = all_others;
        uint64_t row = 0;
        for (uint32_t left = 8; left > 0; --left) {
            const uint32_t at = 8 * (number % left);
            number /= left;
            row = row >> 8 | unused >> at << 56;
            const uint64_t below = (uint64_t{1} << at) - 1;
            unused = (unused & below) | (unused >> 8 & ~below);
        }
        // Rotation by s goes to band s % 3.
        uint8_t* grid = order.out + kCells * i;
        auto head = static_cast<uint8_t>(order.first);
        for (int shift = 0; shift < 9; ++shift) {
            uint8_t* cells = grid + 27 * (shift % 3) + 9 * places[shift % 3][shift / 3];
            cells[0] = head;
            std::memcpy(cells + 1, &row, 8);
            const auto next = static_cast<uint8_t>(row);
            row = row >> 8 | uint64_t{head} << 56;
            head = next;
        }
    }
}

}  // namespace sudokit::grids
