#include "text/text.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sudokit::text {
namespace {

// Sixteen bytes are one register on every target, so no dispatch is needed. A line is six vectors,
// the last two overlapping. A row of a grid is one vector of (cell, space) pairs and its last cell:
//
//   [5 ][3 ][0 ][0 ][7 ][0 ][0 ][0 ] 0      a pair is one 16-bit lane, the cell in its low byte
using Bytes = uint8_t __attribute__((vector_size(16)));
using Pairs = uint16_t __attribute__((vector_size(16)));
using Octet = uint8_t __attribute__((vector_size(8)));
using Words = uint64_t __attribute__((vector_size(16)));
static_assert(std::endian::native == std::endian::little);

constexpr int kVectors[] = {0, 16, 32, 48, 64, 65};
constexpr int kRowSize = 17;
constexpr uint16_t kCrLf = '\r' | ('\n' << 8);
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

bool any(auto vector) {
    const auto words = std::bit_cast<Words>(vector);
    return (words[0] | words[1]) != 0;
}

// Turn 81 marks into cells, and say whether all were digits or dots. XOR with '0' takes a digit to
// its value and any other character past 9. No branch depends on a mark, as none can be predicted.
bool decode(const uint8_t* marks, uint8_t* cells) {
    Bytes largest{};
#pragma GCC unroll 6
    for (const int cell : kVectors) {
        Bytes values = load<Bytes>(marks + cell) ^ '0';
        values &= ~std::bit_cast<Bytes>(values == kDot);
        largest = values > largest ? values : largest;
        store(cells + cell, values);
    }
    return !any(largest > 9);
}

// Return the start of the next line if only spaces are left of this one, or else null.
const uint8_t* next_line(const uint8_t* at, const uint8_t* end) {
    if (end - at >= 2) [[likely]] {
        if (*at == '\n') return at + 1;
        if (load<uint16_t>(at) == kCrLf) return at + 2;
    }
    while (at < end && *at == ' ') ++at;
    if (at < end && *at == '\r') ++at;
    return at < end && *at == '\n' ? at + 1 : nullptr;
}

// Each reader returns the start of the line after its record, or null.
const uint8_t* read_line(const uint8_t* at, const uint8_t* end, uint8_t* cells) {
    return end - at >= kCells && decode(at, cells) ? next_line(at + kCells, end) : nullptr;
}

const uint8_t* read_grid(const uint8_t* at, const uint8_t* end, uint8_t* cells) {
    uint8_t marks[kCells];
    Pairs spaces{};
#pragma GCC unroll 9
    for (int cell = 0; cell < kCells; cell += 9) {
        if (end - at < kRowSize + 2) return nullptr;  // This spares `next_line` a check.
        const auto pairs = load<Pairs>(at);
        spaces |= pairs ^ kZeroAndSpace;
        store(marks + cell, __builtin_convertvector(pairs, Octet));
        marks[cell + 8] = at[16];
        at = next_line(at + kRowSize, end);
        if (at == nullptr) return nullptr;
    }
    if (any(spaces >> 8) || !decode(marks, cells)) return nullptr;
    // A first row that counts up may be a heading, unless an empty line shows the grid to be whole.
    const auto first = load<uint64_t>(cells);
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

const uint8_t* find(const uint8_t* at, const uint8_t* end, uint8_t mark) {
    const void* found = std::memchr(at, mark, static_cast<size_t>(end - at));
    return found == nullptr ? end : static_cast<const uint8_t*>(found);
}

uint8_t* end_line(uint8_t* text, LineEnd end) {
    const auto length = static_cast<int>(end);
    text[0] = '\r';  // Without a branch: LF alone overwrites it.
    text[length - 1] = '\n';
    return text + length;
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

std::optional<Cut> cut_column(const uint8_t* text, size_t size, uint8_t delimiter, size_t place,
                              uint8_t* cells, uint8_t* rest) {
    const auto is_padding = [](uint8_t mark) { return mark == ' ' || mark == '"'; };
    const uint8_t* const end = text + size;
    Cut cut{};
    while (text < end) {
        const uint8_t* const stop = find(text, end, '\n');
        const uint8_t* field = text;
        for (size_t passed = 0; passed < place && field < stop; ++passed) {
            field = find(std::find_if_not(field, stop, is_padding), stop, delimiter);
            if (field < stop) ++field;
        }
        field = std::find_if_not(field, stop, is_padding);
        if (stop == end || stop - field < kCells) return std::nullopt;
        const uint8_t* const after = field + kCells;
        const bool whole = after == stop || *after == delimiter || is_padding(*after);
        if (!whole || !decode(field, cells + cut.count++ * kCells)) return std::nullopt;
        uint8_t* to = std::copy(text, field, rest + cut.rest_size);
        *to++ = '=';
        cut.rest_size = static_cast<size_t>(std::copy(after, stop + 1, to) - rest);
        text = stop + 1;
    }
    return cut;
}

void format_lines(const uint8_t* cells, size_t count, uint8_t* text) {
    for (; count > 0; --count, cells += kCells, text += kLineSize) {
#pragma GCC unroll 6
        for (const int cell : kVectors) {
            const auto values = load<Bytes>(cells + cell);
            store(text + cell, values ^ '0' ^ (std::bit_cast<Bytes>(values == 0) & kDot));
        }
        text[81] = '\n';
    }
}

void format_grids(const uint8_t* cells, size_t count, LineEnd end, uint8_t* text) {
    for (size_t grid = 0; grid < count; ++grid) {
        if (grid > 0) text = end_line(text, end);
#pragma GCC unroll 9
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
