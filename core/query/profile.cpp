#include "core/query/profile.h"

#include "core/table/calendar.h"

#include <cmath>
#include <numeric>
#include <ranges>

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

/// Groups of one column are in the order of their values, so a value or a rank is found by bisection.
class SortedValues {
public:
    /// `room` has an item more than there are groups.
    SortedValues(const Groups& groups, std::span<int64_t> room) : m_groups(groups), m_before(room)
    {
        std::partial_sum(groups.sizes.begin(), groups.sizes.end(), m_before.begin() + 1);
    }

    int64_t rowsBelow(const Value& bound) const
    {
        const auto numbers = std::views::iota(size_t{0}, m_groups.count());
        return m_before[std::ranges::partition_point(
                            numbers, [&](size_t group) { return m_groups.value(group) < bound; }) -
                        numbers.begin()];
    }

    Value at(int64_t rank) const
    {
        return m_groups.value(std::ranges::upper_bound(m_before, rank) - m_before.begin() - 1);
    }

private:
    const Groups& m_groups;
    std::span<int64_t> m_before;
};

void describeOrder(const SortedValues& sorted, ColumnType type, int bins, Profile& profile)
{
    const int64_t present = profile.rows - profile.missing;
    for (int64_t quarter = 0; quarter <= 4; ++quarter) {
        const int64_t rank = present * quarter / 4;
        const Value upper = sorted.at(profile.missing + std::min(rank, present - 1));
        const Value lower =
            present * quarter % 4 == 0 ? sorted.at(profile.missing + std::max<int64_t>(rank - 1, 0)) : upper;
        profile.quartiles.push_back(lower == upper || !isNumeric(type)
                                        ? lower
                                        : realValue(std::midpoint(toReal(lower), toReal(upper))));
    }

    const bool real = type == ColumnType::Double;
    const int64_t first = real ? sorted.rowsBelow(std::numeric_limits<double>::lowest()) : profile.missing;
    const int64_t end = real ? sorted.rowsBelow(std::numeric_limits<double>::infinity()) : profile.rows;
    if (first == end)
        return;
    Histogram& histogram = profile.histogram;
    histogram.edges = roundEdges(toReal(sorted.at(first)), toReal(sorted.at(end - 1)), type, bins);
    histogram.edges.front() = std::min(histogram.edges.front(), sorted.at(first));
    int64_t below = first;
    for (size_t edge = 1; edge < histogram.edges.size(); ++edge) {
        const int64_t next =
            edge + 1 == histogram.edges.size() ? end : sorted.rowsBelow(histogram.edges[edge]);
        histogram.counts.push_back(next - std::exchange(below, next));
    }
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

Result<Profile> profileOf(const Groups& groups, const ProfileDetail& detail)
{
    const ColumnType type = groups.table->column(0).type;
    Profile profile{std::reduce(groups.sizes.begin(), groups.sizes.end())};
    // Missing values come first, except after text that starts with a control character.
    std::vector<size_t> missing;
    for (size_t group = 0; group < groups.count(); ++group) {
        const Value value = groups.value(group);
        if (isMissing(value))
            missing.push_back(group);
        else if (!holdsBytes(type) || static_cast<unsigned char>(std::get<std::string>(value).front()) > ' ')
            break;
    }
    for (const size_t group : missing)
        profile.missing += groups.sizes[group];
    profile.distinct = static_cast<int64_t>(groups.count() - missing.size());

    std::vector<size_t> top(std::min<size_t>(detail.topValues, profile.distinct));
    auto present = std::views::iota(size_t{0}, groups.count()) | std::views::filter([&](size_t group) {
                       return !std::ranges::binary_search(missing, group);
                   });
    std::ranges::partial_sort_copy(present, top, [&](size_t a, size_t b) {
        return std::pair(-groups.sizes[a], a) < std::pair(-groups.sizes[b], b);
    });
    for (const size_t group : top)
        profile.top.push_back({groups.value(group), groups.sizes[group]});

    if (!holdsBytes(type) && profile.distinct > 0) {
        ARROW_ASSIGN_OR_RAISE(const auto room, BulkArray<int64_t>::make(groups.count() + 1));
        describeOrder({groups, room}, type, detail.bins, profile);
    }
    return profile;
}

Result<Profile> profileColumn(const View& view, int column, const ProfileDetail& detail, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Groups groups, Groups::of(view, {&column, 1}, progress));
    ARROW_ASSIGN_OR_RAISE(Profile profile, profileOf(groups, detail));
    if (isNumeric(groups.table->column(0).type)) {
        ARROW_ASSIGN_OR_RAISE(const std::vector<Moments> moments,
                              momentsOf(*groups.table, 0, nullptr, Deviations::Measure, progress));
        profile.moments = moments.front();
    }
    return profile;
}

} // namespace casement
