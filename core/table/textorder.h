#pragma once

#include <algorithm>
#include <string_view>

namespace casement {

// As in SAS, trailing blanks never matter: not to a WHERE, a sort, a group or a join.

inline std::string_view trimEnd(std::string_view text)
{
    while (!text.empty() && text.back() == ' ')
        text.remove_suffix(1);
    return text;
}

/// By bytes, with the shorter text padded with blanks. Gives -1, 0 or 1.
inline int compareTexts(std::string_view a, std::string_view b)
{
    const size_t shared = std::min(a.size(), b.size());
    if (const int order = a.substr(0, shared).compare(b.substr(0, shared)); order != 0)
        return order < 0 ? -1 : 1;
    const std::string_view rest = (a.size() > shared ? a : b).substr(shared);
    const size_t filled = rest.find_first_not_of(' ');
    if (filled == rest.npos)
        return 0;
    return (static_cast<unsigned char>(rest[filled]) > ' ') == (a.size() > shared) ? 1 : -1;
}

} // namespace casement
