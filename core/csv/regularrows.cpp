#include "core/csv/regularrows.h"

#include "core/csv/rowparser.h"

#include <algorithm>
#include <bit>

// Highway compiles what follows once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/csv/regularrows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace casement::csv::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// One bit for each of 64 bytes.
using Bits = uint64_t;

template <typename Test>
HWY_INLINE Bits bitsWhere(const char* bytes, Test test)
{
    const hn::CappedTag<uint8_t, 64> tag;
    Bits bits = 0;
    HWY_UNROLL(4)
    for (size_t at = 0; at < 64; at += hn::Lanes(tag)) {
        Bits part = 0;
        const auto vector = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(bytes) + at);
        hn::StoreMaskBits(tag, test(tag, vector), reinterpret_cast<uint8_t*>(&part));
        bits |= part << at;
    }
    return bits;
}

HWY_INLINE Bits bitsOf(const char* bytes, char wanted)
{
    return bitsWhere(bytes, [wanted](auto tag, auto vector) HWY_ATTR {
        return hn::Eq(vector, hn::Set(tag, static_cast<uint8_t>(wanted)));
    });
}

/// Each bit becomes the parity of the bits up to it: set from an opening quote to just before its closing
/// one.
HWY_INLINE Bits runningParity(Bits bits)
{
    HWY_UNROLL(6)
    for (int shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/// Writes whole groups of positions, past the real ones if need be, to avoid a branch for each.
HWY_INLINE void writePositions(Bits bits, uint32_t base, uint32_t* out)
{
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    const hn::Full512<uint32_t> tag;
    HWY_UNROLL(4)
    for (uint32_t at = 0; at < 64; at += 16) {
        const Bits part = bits >> at & 0xffff;
        const auto mask = hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&part));
        hn::StoreU(hn::Compress(hn::Add(hn::Iota(tag, at), hn::Set(tag, base)), mask), tag, out);
        out += std::popcount(part);
    }
#else
    constexpr int group = 6;
    for (; bits != 0; out += group) {
        HWY_UNROLL(6)
        for (int i = 0; i < group; ++i, bits &= bits - 1)
            out[i] = base + std::countr_zero(bits);
    }
#endif
}

/// Rules out blank rows, comments, the header, and many rows between two stray quotes.
HWY_INLINE bool isSurelyData(std::string_view row, size_t lines, const RegularScan& scan)
{
    const auto isFiller = [&](char c) { return c == scan.delimiter || c == ' ' || c == '\t'; };
    const bool isHeader = scan.headerLine.starts_with(*row.data()) && row == scan.headerLine;
    return !std::ranges::all_of(row, isFiller) && row.front() != scan.comment && !isHeader &&
           (row.size() <= suspiciousCellBytes || lines <= convincingLines);
}

RegularRows scanRows(const RegularScan& shared)
{
    // A private copy, which the compiler knows that the output does not overwrite.
    const RegularScan scan = shared;
    const char* const text = scan.text.data();
    RegularRows rows{.end = scan.begin, .nextLine = scan.firstLine};
    uint32_t line = scan.firstLine;
    size_t cells = 0;
    size_t cellsAtRowEnd = scan.width;
    Bits startsInQuotes = 0;
    Bits startsField = 1;
    Bits followsClosing = 0;

    for (uint32_t base = scan.begin; base < scan.text.size(); base += 64) {
        const char* const bytes = text + base;
        const Bits delimiters = bitsOf(bytes, scan.delimiter);
        const Bits feeds = bitsOf(bytes, '\n');
        const Bits returns = bitsOf(bytes, '\r');
        const Bits quotes = scan.quote != '\0' ? bitsOf(bytes, scan.quote) : 0;
        const Bits lineEnds = feeds | (returns & ~(feeds >> 1 | Bits{bytes[64] == '\n'} << 63));
        Bits separators = delimiters | lineEnds;
        Bits irregular = scan.escape != '\0' ? bitsOf(bytes, scan.escape) : 0;

        if ((quotes | startsInQuotes | followsClosing) != 0) {
            const Bits inside = runningParity(quotes) ^ startsInQuotes;
            const Bits closing = quotes & ~inside;
            const Bits afterClosing = closing << 1 | followsClosing;
            separators &= ~inside;
            irregular |= quotes & inside & ~(separators << 1 | startsField | afterClosing);
            irregular |= afterClosing & ~(separators | returns | quotes);
            startsInQuotes = 0 - (inside >> 63);
            followsClosing = closing >> 63;
            rows.mayHaveQuotesOrBlanks = true;
            rows.mayHaveDoubledQuotes |= (afterClosing & quotes) != 0;
        }
        if (!rows.mayHaveQuotesOrBlanks)
            rows.mayHaveQuotesOrBlanks = ((bitsOf(bytes, ' ') | bitsOf(bytes, '\t')) & ~delimiters) != 0;
        startsField = separators >> 63;
        writePositions(separators, base, scan.cellEnds + cells);

        for (Bits rowEnds = separators & lineEnds; rowEnds != 0; rowEnds &= rowEnds - 1) {
            const Bits upToEnd = rowEnds ^ (rowEnds - 1);
            const uint32_t lineEnd = base + std::countr_zero(rowEnds);
            const uint32_t end = lineEnd - (lineEnd > rows.end && text[lineEnd - 1] == '\r' ? 1 : 0);
            const uint32_t nextLine = line + std::popcount(lineEnds & upToEnd);
            if (cells + std::popcount(separators & upToEnd) != cellsAtRowEnd || (irregular & upToEnd) != 0 ||
                rows.count == scan.maxRows ||
                !isSurelyData({text + rows.end, end - rows.end}, nextLine - rows.nextLine, scan))
                return rows;
            scan.cellEnds[cellsAtRowEnd - 1] = end;
            scan.beforeRows[rows.count] = rows.end - 1;
            scan.rowLines[rows.count] = rows.nextLine;
            ++rows.count;
            rows.end = lineEnd + 1;
            rows.nextLine = nextLine;
            cellsAtRowEnd += scan.width;
        }
        cells += std::popcount(separators);
        line += std::popcount(lineEnds);
        if (irregular != 0 || cells >= cellsAtRowEnd)
            break;
    }
    return rows;
}

} // namespace
} // namespace casement::csv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace casement::csv {

HWY_EXPORT(scanRows);

RegularRows scanRegularRows(const RegularScan& scan)
{
    return HWY_DYNAMIC_DISPATCH(scanRows)(scan);
}

} // namespace casement::csv
#endif
