#include "core/query/profile.h"

#include "core/query/edges.h"

#include <numeric>
#include <ranges>

namespace casement {
namespace {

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
