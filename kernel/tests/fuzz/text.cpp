// A libFuzzer target for the text codecs. Every buffer has its exact size, so that the sanitizers
// see a step past its end. From the root of the checkout:
//
//   clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
//       -Ikernel kernel/tests/fuzz/text.cpp kernel/text/text.cpp -o build/fuzz-text
//   build/fuzz-text -seed=1 -runs=30000 -max_len=512
#include "text/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

using namespace sudokit;
using namespace sudokit::text;
using Buffer = std::vector<uint8_t>;
using Parser = decltype(&parse_lines);

void require(bool holds) {
    if (!holds) std::abort();
}

// Parse any text, and compare the result with a plain reading of the bytes that were used.
Buffer parse_checked(Parser parse, const Buffer& text, size_t limit) {
    Buffer cells(limit * kCells);
    Buffer lines(limit * sizeof(int64_t));
    const Parsed parsed = parse(text.data(), text.size(), 1, limit, cells.data(), lines.data());
    require(parsed.count <= limit && parsed.used <= text.size());
    require(parsed.used == 0 || text[parsed.used - 1] == '\n');
    cells.resize(parsed.count * kCells);

    size_t cell = 0;
    int64_t line = 1;
    for (size_t at = 0; at < parsed.used; ++at) {
        const uint8_t mark = text[at];
        line += mark == '\n' ? 1 : 0;
        if (mark == ' ' || mark == '\r' || mark == '\n') continue;
        require(cell < cells.size() && cells[cell] <= kDigits);
        require(cells[cell] == (mark == '.' ? 0 : mark - '0'));
        const uint8_t* first_line = &lines[cell / kCells * sizeof line];
        require(cell % kCells != 0 || std::memcmp(first_line, &line, sizeof line) == 0);
        ++cell;
    }
    require(cell == cells.size() && line == parsed.line);
    return cells;
}

// Return the number of puzzles cut, each of which must have given way to one byte.
size_t cut_checked(const Buffer& text, uint8_t delimiter, size_t place) {
    Buffer cells(text.size() / kLineSize * kCells);
    Buffer rest(text.size());
    const auto cut =
        cut_column(text.data(), text.size(), delimiter, place, cells.data(), rest.data());
    if (!cut) return 0;
    require(cut->rest_size + cut->count * (kCells - 1) == text.size());
    require(std::count(text.begin(), text.end(), '\n') == static_cast<ptrdiff_t>(cut->count));
    cells.resize(cut->count * kCells);
    require(std::all_of(cells.begin(), cells.end(), [](uint8_t cell) { return cell <= kDigits; }));
    return cut->count;
}

// Random bytes are almost never a record, so the input also spells edits to a clean text.
void round_trip(Parser parse, Buffer text, const Buffer& cells, const Buffer& edits) {
    const size_t count = cells.size() / kCells;
    require(parse_checked(parse, text, count + 1) == cells);
    for (size_t edit = 0; edit + 3 <= std::min<size_t>(edits.size(), 12); edit += 3) {
        const size_t place = (edits[edit] * size_t{4} + edits[edit + 1] % 4) % text.size();
        const auto at = text.begin() + static_cast<ptrdiff_t>(place);
        if (edits[edit + 1] < 128) {
            *at = edits[edit + 2];
        } else {
            text.insert(at, edits[edit + 2]);
        }
        parse_checked(parse, Buffer(text), count);
        cut_checked(Buffer(text), edits[edit + 2], edits[edit] % 2);
        parse_checked(parse, Buffer(text.begin(), text.begin() + static_cast<ptrdiff_t>(place)), 4);
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const Buffer input(data, data + size);
    parse_checked(parse_lines, input, size % 4);
    parse_checked(parse_grids, input, size % 4);
    if (size == 0) return 0;

    const size_t count = 1 + size % 3;
    Buffer cells(count * kCells);
    for (size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = data[cell % size] % 10;

    Buffer lines(count * kLineSize);
    format_lines(cells.data(), count, lines.data());
    require(cut_checked(lines, ',', 0) == count);
    cut_checked(input, data[0], size % 3);
    round_trip(parse_lines, lines, cells, input);

    const LineEnd end = size % 2 == 0 ? LineEnd::kLf : LineEnd::kCrLf;
    Buffer grids(grids_size(count, end));
    format_grids(cells.data(), count, end, grids.data());
    grids.push_back('\n');  // The empty line that tells a first row from a heading.
    round_trip(parse_grids, grids, cells, input);
    return 0;
}
