#pragma once

#include <bit>
#include <cstdint>
#include <string>

namespace casement {

/// 0 for a value that is present, and SAS's missing values in their order: ._ then . then .A to .Z.
using MissingCode = uint8_t;
constexpr MissingCode underscoreMissing = 1;
constexpr MissingCode plainMissing = 2;
constexpr MissingCode firstLetterMissing = 3;

// A double chunk keeps a special missing value's code in the NaN under its null bit.
constexpr uint64_t specialMissingBits = 0x7ff8'5341'5300'0000;

inline double encodeMissing(MissingCode code)
{
    return std::bit_cast<double>(specialMissingBits | code);
}

inline MissingCode decodeMissing(double stored)
{
    const uint64_t code = std::bit_cast<uint64_t>(stored) ^ specialMissingBits;
    return code - 1 < firstLetterMissing + 25 ? static_cast<MissingCode>(code) : plainMissing;
}

/// From the letter or underscore after the dot.
inline MissingCode missingCodeFor(char tag)
{
    const int letter = (tag | 0x20) - 'a';
    return tag == '_'                   ? underscoreMissing
           : letter >= 0 && letter < 26 ? static_cast<MissingCode>(firstLetterMissing + letter)
                                        : plainMissing;
}

inline std::string spellMissing(MissingCode code)
{
    if (code == plainMissing)
        return ".";
    return {'.', code == underscoreMissing ? '_' : static_cast<char>('A' + code - firstLetterMissing)};
}

} // namespace casement
