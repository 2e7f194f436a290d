#include "core/query/moments.h"

#include "core/base/parallel.h"
#include "core/query/stripes.h"
#include "core/table/numberloops.h"

#include <QtNumeric>

#include <cmath>

namespace casement {
namespace {

template <typename T>
struct Totals {
    int64_t count = 0;
    CarefulSum sum;
    int64_t exactSum = 0;
    bool overflowed = false;
    T least = std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity()
                                                   : std::numeric_limits<T>::max();
    T greatest = std::numeric_limits<T>::has_infinity ? -least : std::numeric_limits<T>::lowest();

    static Totals of(std::span<const T> values)
    {
        if (values.empty())
            return {};
        const auto [low, high] = extremesOf(values);
        Totals totals{.count = std::ssize(values), .least = low, .greatest = high};
        if constexpr (std::is_floating_point_v<T>) {
            totals.sum = sumOf(values);
        } else if (const int64_t safe = (int64_t{1} << 62) / totals.count; low > -safe && high < safe) {
            totals.exactSum = sumOf(values);
            const auto rounded = static_cast<double>(totals.exactSum);
            totals.sum = {rounded, static_cast<double>(totals.exactSum - static_cast<int64_t>(rounded))};
        } else {
            totals = {};
            for (const T value : values)
                totals.add(value);
        }
        return totals;
    }

    void add(T value)
    {
        ++count;
        sum.add(static_cast<double>(value));
        least = std::min(least, value);
        greatest = std::max(greatest, value);
        if constexpr (std::is_integral_v<T>)
            overflowed |= qAddOverflow(exactSum, value, &exactSum);
    }

    void merge(const Totals& more)
    {
        count += more.count;
        sum.add(more.sum);
        least = std::min(least, more.least);
        greatest = std::max(greatest, more.greatest);
        overflowed |= qAddOverflow(exactSum, more.exactSum, &exactSum) || more.overflowed;
    }

    Moments moments() const
    {
        if (count == 0)
            return {};
        if (std::is_integral_v<T> && !overflowed)
            return {count, static_cast<double>(exactSum), exactSum, least, greatest};
        return {count, sum.value(), {}, least, greatest};
    }
};

/// Powers are summed around a number near the mean, which loses nothing to cancellation.
struct Spread {
    double centre = 0;
    PowerSums sums{};

    void add(double value)
    {
        const double deviation = value - centre;
        const double square = deviation * deviation;
        sums = {sums[0] + deviation, sums[1] + square, sums[2] + square * deviation,
                sums[3] + square * square};
    }

    /// Moves the centre of these `count` values to the mean of all, by the binomial theorem.
    void addTo(Moments& all, int64_t count) const
    {
        const auto n = static_cast<double>(count);
        const double d = centre - all.mean();
        all.squares += sums[1] + d * (2 * sums[0] + d * n);
        all.cubes += sums[2] + d * (3 * sums[1] + d * (3 * sums[0] + d * n));
        all.fourths += sums[3] + d * (4 * sums[2] + d * (6 * sums[1] + d * (4 * sums[0] + d * n)));
    }
};

template <typename T>
Result<std::vector<Moments>> momentsOfAll(const Table& table, int column, Deviations deviations,
                                          Progress& progress)
{
    std::vector<std::pair<Totals<T>, Spread>> parts(table.batches().size());
    const auto measure = [&](size_t, size_t batch) {
        auto& [totals, spread] = parts[batch];
        Scratch<T> scratch;
        const std::span values =
            presentValues(*table.batches()[batch]->chunks[column], table.column(column).type, scratch);
        totals = Totals<T>::of(values);
        if (deviations == Deviations::Measure && !values.empty()) {
            spread.centre = totals.moments().mean();
            spread.sums = powerSumsOf(values, spread.centre);
        }
    };
    ARROW_RETURN_NOT_OK(Stripes(table, 1).run(measure, progress));
    Totals<T> all;
    for (const auto& part : parts)
        all.merge(part.first);
    Moments moments = all.moments();
    for (const auto& [totals, spread] : parts) {
        if (deviations == Deviations::Measure && totals.count > 0)
            spread.addTo(moments, totals.count);
    }
    return std::vector{moments};
}

/// Adds each value to its group's state. `states` has a run of them for each stripe.
template <typename T, typename State>
Status accumulate(const Table& table, int column, const Groups& groups, const Stripes& stripes,
                  std::vector<State>& states, Progress& progress)
{
    const auto addBatch = [&](size_t stripe, size_t batch) {
        State* const own = &states[stripe * groups.count()];
        const arrow::ArrayData& chunk = *table.batches()[batch]->chunks[column];
        groups.numbers.forEachStretch(batch, [&](int64_t first, std::span<const uint64_t> numbers) {
            forEachNumber(*chunk.Slice(first, std::ssize(numbers)), table.column(column).type,
                          [=](int64_t row, auto value) { own[numbers[row]].add(static_cast<T>(value)); });
        });
    };
    return stripes.run(addBatch, progress);
}

template <typename T>
Result<std::vector<Moments>> momentsByGroup(const Table& table, int column, const Groups& groups,
                                            Deviations deviations, Progress& progress)
{
    const size_t count = groups.count();
    const Stripes stripes(table, count);
    std::vector<Totals<T>> totals(stripes.count() * count);
    ARROW_RETURN_NOT_OK(accumulate<T>(table, column, groups, stripes, totals, progress));
    for (size_t at = count; at < totals.size(); ++at)
        totals[at % count].merge(totals[at]);
    std::vector<Moments> moments(count);
    std::ranges::transform(std::span(totals).first(count), moments.begin(), &Totals<T>::moments);
    if (deviations == Deviations::Skip)
        return moments;

    std::vector<Spread> spreads(totals.size());
    for (size_t at = 0; at < spreads.size(); ++at)
        spreads[at].centre = moments[at % count].mean();
    ARROW_RETURN_NOT_OK(accumulate<double>(table, column, groups, stripes, spreads, progress));
    for (size_t at = 0; at < spreads.size(); ++at) {
        // Centred on the mean already, so that their count does not matter.
        if (Moments& own = moments[at % count]; own.count > 0)
            spreads[at].addTo(own, 0);
    }
    return moments;
}

/// The regularised incomplete beta function, by its continued fraction.
double incompleteBeta(double x, double rest, double a, double b)
{
    if (x > (a + 1) / (a + b + 2))
        return 1 - incompleteBeta(rest, x, b, a);
    double c = 1;
    double d = 1 / (1 - (a + b) * x / (a + 1));
    double fraction = d;
    for (int step = 1; step < 100'000 && (step == 1 || std::abs(c * d - 1) > 1e-15); ++step) {
        const double m = step;
        for (const double term : {m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)),
                                  -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))}) {
            d = 1 / (1 + term * d);
            c = 1 + term / c;
            fraction *= c * d;
        }
    }
    return std::exp(std::lgamma(a + b) - std::lgamma(a) - std::lgamma(b) + a * std::log(x) +
                    b * std::log(rest)) *
           fraction / a;
}

} // namespace

Value Moments::total() const
{
    return count == 0 ? Value() : exactSum ? Value(*exactSum) : realValue(sum);
}

double Moments::mean() const
{
    return count == 0 ? NAN : least == greatest ? toReal(least) : sum / static_cast<double>(count);
}

double Moments::variance() const
{
    return count > 1 ? squares / static_cast<double>(count - 1) : NAN;
}

double Moments::standardError() const
{
    return std::sqrt(variance() / static_cast<double>(count));
}

double Moments::skewness() const
{
    const auto n = static_cast<double>(count);
    return count > 2 ? n / ((n - 1) * (n - 2)) * cubes / std::pow(variance(), 1.5) : NAN;
}

double Moments::kurtosis() const
{
    const auto n = static_cast<double>(count);
    return count > 3 ? (n * (n + 1) / (n - 1) * fourths / (variance() * variance()) - 3 * (n - 1) * (n - 1)) /
                           ((n - 2) * (n - 3))
                     : NAN;
}

double Moments::tProbability() const
{
    const double t = mean() / standardError();
    const auto freedom = static_cast<double>(count - 1);
    return std::isfinite(t)
               ? incompleteBeta(freedom / (freedom + t * t), t * t / (freedom + t * t), freedom / 2, 0.5)
               : NAN;
}

Result<std::vector<Moments>> momentsOf(const Table& table, int column, const Groups* groups,
                                       Deviations deviations, Progress& progress)
{
    const bool real = table.column(column).type == ColumnType::Double;
    if (groups && groups->count() != 1)
        return (real ? momentsByGroup<double> : momentsByGroup<int64_t>)(table, column, *groups, deviations,
                                                                         progress);
    return (real ? momentsOfAll<double> : momentsOfAll<int64_t>)(table, column, deviations, progress);
}

double toReal(const Value& value)
{
    if (const auto* integer = std::get_if<int64_t>(&value))
        return static_cast<double>(*integer);
    return std::holds_alternative<double>(value) ? std::get<double>(value) : NAN;
}

} // namespace casement
