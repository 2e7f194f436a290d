#pragma once

#include <span>
#include <string_view>

namespace casement::sas {

// Each fills `row`, and tells whether the packed bytes gave exactly that much.

/// COMPRESS=CHAR
bool expandRunLengths(std::string_view packed, std::span<char> row);
/// COMPRESS=BINARY, which is Ross Data Compression.
bool expandRoss(std::string_view packed, std::span<char> row);

} // namespace casement::sas
