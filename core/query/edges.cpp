#include "core/query/edges.h"

#include "core/table/calendar.h"

#include <cmath>

namespace casement {
namespace {

/// The least of 1, 2, 5, 10... times a power of ten that is at least `rough`, as that multiple and exponent.
std::pair<double, int> roundStep(double rough)
{
    const int exponent = static_cast<int>(std::floor(std::log10(rough)));
    const double leading = rough / std::pow(10.0, exponent);
    return {leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10, exponent};
}

std::vector<Value> monthEdges(int64_t firstDay, int64_t lastDay, int64_t unitsPerDay, double roughMonths)
{
    const auto [multiple, exponent] = roundStep(std::max(1.0, roughMonths / 12));
    const int step = roughMonths <= 1   ? 1
                     : roughMonths <= 3 ? 3
                     : roughMonths <= 6 ? 6
                                        : 12 * static_cast<int>(multiple * std::pow(10, exponent));
    const CivilDate first = civilDate(firstDay);
    std::vector<Value> edges;
    int64_t day = firstDay;
    for (int month = (first.year * 12 + first.month - 1) / step * step; edges.empty() || day <= lastDay;
         month += step) {
        day = dayNumber(month / 12, month % 12 + 1, 1).value_or(edges.empty() ? firstDay : lastDay + 1);
        edges.emplace_back(day * unitsPerDay);
    }
    return edges;
}

} // namespace

std::vector<Value> roundEdges(double least, double greatest, ColumnType type, int bins)
{
    const double size = std::max(std::abs(least), std::abs(greatest));
    double rough =
        std::max(greatest / bins - least / bins, greatest == least ? 1 : std::max(size * 1e-13, 1e-300));
    rough = type == ColumnType::Double ? rough : std::max(rough, 1.0);
    const int64_t perDay = type == ColumnType::Date ? 1 : microsPerDay;
    if (const double days = rough / static_cast<double>(perDay); !isNumeric(type) && days > 14)
        return monthEdges(floorDivide(std::llround(least), perDay),
                          floorDivide(std::llround(greatest), perDay), perDay, days / 30.5);

    auto [multiple, exponent] = roundStep(rough);
    for (const double seconds :
         {1, 5, 15, 60, 300, 900, 3600, 10'800, 21'600, 86'400, 172'800, 604'800, 1'209'600}) {
        const double step = seconds / 86'400 * static_cast<double>(perDay);
        if (!isNumeric(type) && step >= rough && (type == ColumnType::Date || rough > 1e5)) {
            multiple = std::round(step);
            exponent = 0;
            break;
        }
    }
    // Dividing by a power of ten gives 0.3 where multiplying by its inverse would not.
    const auto edgeAt = [&](double steps) {
        return exponent < 0 ? steps * multiple / std::pow(10.0, -exponent)
                            : steps * multiple * std::pow(10.0, exponent);
    };
    std::vector<Value> edges;
    double steps = std::floor(least / edgeAt(1));
    for (double edge = least; edges.size() < 2 || edge <= greatest; ++steps) {
        edge = edgeAt(steps);
        if (type == ColumnType::Double)
            edges.emplace_back(edge + 0.0);
        else
            edges.emplace_back(edge >= 0x1p63 ? INT64_MAX : static_cast<int64_t>(std::max(edge, -0x1p63)));
    }
    return edges;
}

} // namespace casement
