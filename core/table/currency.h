#pragma once

#include <array>
#include <string_view>

namespace casement {

struct Currency {
    std::string_view sign;
    /// The SAS format that shows it.
    std::string_view format;
    int decimals;
};

constexpr std::array<Currency, 5> currencies{
    {{"$", "DOLLAR", 2}, {"€", "EURO", 2}, {"£", "NLMNLGBP", 2}, {"¥", "YEN", 0}, {"₹", "NLMNLINR", 2}}};

} // namespace casement
