#include "core/query/moments.h"

#include <QtNumeric>

#include <cmath>

namespace casement {
namespace {

template <typename T>
struct Totals {
    int64_t count = 0;
    double sum = 0;
    /// What rounding has taken from the sum (Knuth's two-sum).
    double lost = 0;
    int64_t exactSum = 0;
    bool overflowed = false;
    T least = std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity()
                                                   : std::numeric_limits<T>::max();
    T greatest = std::numeric_limits<T>::has_infinity ? -least : std::numeric_limits<T>::lowest();

    void add(T value)
    {
        const auto real = static_cast<double>(value);
        const double next = sum + real;
        lost += (sum - (next - (next - sum))) + (real - (next - sum));
        sum = next;
        ++count;
        least = std::min(least, value);
        greatest = std::max(greatest, value);
        if constexpr (std::is_integral_v<T>)
            overflowed |= qAddOverflow(exactSum, value, &exactSum);
    }

    Moments moments() const
    {
        if (count == 0)
            return {};
        if (std::is_integral_v<T> && !overflowed)
            return {count, static_cast<double>(exactSum), exactSum, least, greatest};
        return {count, std::isfinite(sum) ? sum + lost : sum, {}, least, greatest};
    }
};

/// Calls `add(states[group], value)` for each value.
template <typename State, typename Add>
Status accumulate(const Table& table, int column, const Groups* groups, std::vector<State>& states, Add add,
                  Progress& progress)
{
    const ColumnType type = table.column(column).type;
    for (size_t index = 0; index < table.batches().size(); ++index) {
        ARROW_RETURN_NOT_OK(progress.check());
        const arrow::ArrayData& chunk = *table.batches()[index]->chunks[column];
        if (groups && states.size() > 1) {
            const uint64_t* const numbers = groups->numbers.keys().data() + table.firstRowOf(index);
            forEachNumber(chunk, type, [&](int64_t row, auto value) { add(states[numbers[row]], value); });
        } else {
            // A local copy can live in registers.
            State state = states.front();
            forEachNumber(chunk, type, [&](int64_t, auto value) { add(state, value); });
            states.front() = state;
        }
    }
    return Status::OK();
}

template <typename T>
Result<std::vector<Moments>> totalsOf(const Table& table, int column, const Groups* groups,
                                      Progress& progress)
{
    std::vector<Totals<T>> totals(groups ? groups->count() : 1);
    ARROW_RETURN_NOT_OK(accumulate(
        table, column, groups, totals, [](Totals<T>& state, auto value) { state.add(static_cast<T>(value)); },
        progress));
    std::vector<Moments> moments(totals.size());
    std::ranges::transform(totals, moments.begin(), &Totals<T>::moments);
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
    ARROW_ASSIGN_OR_RAISE(std::vector<Moments> moments,
                          real ? totalsOf<double>(table, column, groups, progress)
                               : totalsOf<int64_t>(table, column, groups, progress));
    if (deviations == Deviations::Skip)
        return moments;

    // A second pass, around the known mean, loses nothing to cancellation.
    struct Powers {
        double mean = 0;
        double squares = 0;
        double cubes = 0;
        double fourths = 0;
    };
    std::vector<Powers> powers(moments.size());
    std::ranges::transform(moments, powers.begin(), [](const Moments& each) { return Powers{each.mean()}; });
    const auto add = [](Powers& state, auto value) {
        const double deviation = static_cast<double>(value) - state.mean;
        const double square = deviation * deviation;
        state.squares += square;
        state.cubes += square * deviation;
        state.fourths += square * square;
    };
    ARROW_RETURN_NOT_OK(accumulate(table, column, groups, powers, add, progress));
    for (size_t group = 0; group < moments.size(); ++group) {
        moments[group].squares = powers[group].squares;
        moments[group].cubes = powers[group].cubes;
        moments[group].fourths = powers[group].fourths;
    }
    return moments;
}

Value realValue(double value)
{
    return std::isnan(value) ? Value() : Value(value);
}

double toReal(const Value& value)
{
    if (const auto* integer = std::get_if<int64_t>(&value))
        return static_cast<double>(*integer);
    return std::holds_alternative<double>(value) ? std::get<double>(value) : NAN;
}

} // namespace casement
