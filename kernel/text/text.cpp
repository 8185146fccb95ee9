#include "text/text.hpp"

#include <bit>
#include <cstring>

namespace sudokit::text {
namespace {

// Sixteen bytes are one register on every target, so no dispatch is needed. A line is five vectors
// and its last cell. A row of a grid is one vector of (cell, space) pairs and its last cell:
//
//   [5 ][3 ][0 ][0 ][7 ][0 ][0 ][0 ] 0      a pair is one 16-bit lane, the cell in its low byte
using Bytes = uint8_t __attribute__((vector_size(16)));
using Pairs = uint16_t __attribute__((vector_size(16)));
using Octet = uint8_t __attribute__((vector_size(8)));
using Words = uint64_t __attribute__((vector_size(16)));
static_assert(std::endian::native == std::endian::little);

constexpr int kRowSize = 17;
constexpr uint16_t kZeroAndSpace = '0' | (' ' << 8);
constexpr uint8_t kDot = '.' ^ '0';

template <class Value>
Value load(const uint8_t* from) {
    Value value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class Value>
void store(uint8_t* to, Value value) {
    std::memcpy(to, &value, sizeof value);
}

// XOR with '0' takes a digit to its value, and any other character but the dot past 9.
uint8_t value_of(uint8_t mark) { return mark == '.' ? 0 : mark ^ '0'; }

// Return the start of the next line if only spaces are left of this one, or else null.
const uint8_t* next_line(const uint8_t* at, const uint8_t* end) {
    if (at < end && *at == '\n') [[likely]] {
        return at + 1;
    }
    while (at < end && *at == ' ') ++at;
    if (at < end && *at == '\r') ++at;
    return at < end && *at == '\n' ? at + 1 : nullptr;
}

// Each reader returns the start of the line after its record, or null. Faults are gathered in
// `wrong` and looked at once, so that a clean record costs few branches.
const uint8_t* read_line(const uint8_t* at, const uint8_t* end, uint8_t* cells) {
    if (end - at < kCells) return nullptr;
    Words wrong{};
    for (int cell = 0; cell < 80; cell += 16) {
        Bytes values = load<Bytes>(at + cell) ^ '0';
        values &= std::bit_cast<Bytes>(values != kDot);
        wrong |= std::bit_cast<Words>(values > 9);
        store(cells + cell, values);
    }
    cells[80] = value_of(at[80]);
    return (wrong[0] | wrong[1]) != 0 || cells[80] > 9 ? nullptr : next_line(at + kCells, end);
}

const uint8_t* read_grid(const uint8_t* at, const uint8_t* end, uint8_t* cells) {
    Words wrong{};
    for (int row = 0; row < 9; ++row, cells += 9) {
        if (end - at < kRowSize) return nullptr;
        Pairs values = load<Pairs>(at) ^ kZeroAndSpace;
        values &= std::bit_cast<Pairs>(values != kDot);
        wrong |= std::bit_cast<Words>(values > 9);
        store(cells, __builtin_convertvector(values, Octet));
        const uint8_t last = value_of(at[16]);
        cells[8] = last;
        at = next_line(at + kRowSize, end);
        if (at == nullptr || last > 9) return nullptr;
    }
    if ((wrong[0] | wrong[1]) != 0) return nullptr;
    // A first row that counts up may be a heading, unless an empty line shows the grid to be whole.
    const auto first = load<uint64_t>(cells - kCells);
    const bool counts = first == 0x0807060504030201 || first == 0x0706050403020100;
    return counts && next_line(at, end) == nullptr ? nullptr : at;
}

template <auto read_record, int kRows>
Parsed parse(const uint8_t* text, size_t size, int64_t line, size_t limit, uint8_t* cells,
             uint8_t* lines) {
    const uint8_t* at = text;
    const uint8_t* const end = text + size;
    size_t count = 0;
    while (count < limit) {
        if (const uint8_t* after_empty = next_line(at, end)) {
            at = after_empty;
            ++line;
            continue;
        }
        const uint8_t* after = read_record(at, end, cells + count * kCells);
        if (after == nullptr) break;
        store(lines + count++ * sizeof line, line);
        at = after;
        line += kRows;
    }
    return {count, static_cast<size_t>(at - text), line};
}

uint8_t* end_line(uint8_t* text, LineEnd end) {
    if (end == LineEnd::kCrLf) *text++ = '\r';
    *text = '\n';
    return text + 1;
}

}  // namespace

Parsed parse_lines(const uint8_t* text, size_t size, int64_t line, size_t limit, uint8_t* cells,
                   uint8_t* lines) {
    return parse<read_line, 1>(text, size, line, limit, cells, lines);
}

Parsed parse_grids(const uint8_t* text, size_t size, int64_t line, size_t limit, uint8_t* cells,
                   uint8_t* lines) {
    return parse<read_grid, 9>(text, size, line, limit, cells, lines);
}

void format_lines(const uint8_t* cells, size_t count, uint8_t* text) {
    for (; count > 0; --count, cells += kCells, text += kLineSize) {
        for (int cell = 0; cell < 80; cell += 16) {
            const auto values = load<Bytes>(cells + cell);
            store(text + cell, values ^ '0' ^ (std::bit_cast<Bytes>(values == 0) & kDot));
        }
        text[80] = cells[80] == 0 ? '.' : cells[80] ^ '0';
        text[81] = '\n';
    }
}

void format_grids(const uint8_t* cells, size_t count, LineEnd end, uint8_t* text) {
    for (size_t grid = 0; grid < count; ++grid) {
        if (grid > 0) text = end_line(text, end);
        for (int row = 0; row < 9; ++row, cells += 9) {
            store(text, __builtin_convertvector(load<Octet>(cells), Pairs) ^ kZeroAndSpace);
            text[16] = cells[8] ^ '0';
            text = end_line(text + kRowSize, end);
        }
    }
}

size_t grids_size(size_t count, LineEnd end) {
    const auto ending = static_cast<size_t>(end);
    return count == 0 ? 0 : count * (9 * (kRowSize + ending) + ending) - ending;
}

}  // namespace sudokit::text
