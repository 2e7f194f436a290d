#pragma once

#include <cstdint>
#include <string_view>

namespace casement {

/// Like `text.find(wanted, from)`, with SIMD. It is many times faster where the first byte wanted is common.
size_t findText(std::string_view text, std::string_view wanted, size_t from = 0);

/// Counts LF, CRLF and CR.
int64_t countLineEnds(std::string_view text);

inline std::string_view withoutLineEnd(std::string_view text)
{
    return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

} // namespace casement
