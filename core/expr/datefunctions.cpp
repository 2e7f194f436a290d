#include "core/expr/conversion.h"
#include "core/expr/function.h"
#include "core/table/calendar.h"

#include <QDateTime>
#include <QRegularExpression>

namespace casement::expr {
namespace {

/// Days since 1970, for a SAS date in the years 1 to 9999.
std::optional<int64_t> dayOf(double sasDate)
{
    const std::optional<Value> stored =
        std::isnan(sasDate) ? std::nullopt : storedValue(Number::ofReal(sasDate), ColumnType::Date);
    return stored ? std::optional(std::get<int64_t>(*stored)) : std::nullopt;
}

Function::Builder givesDatePart(int64_t (*rule)(int64_t day))
{
    return givesNumber(ColumnType::Int64, [rule](const Row& row) {
        const std::optional<int64_t> day = dayOf(row.real(0));
        return day ? Number::ofInteger(rule(*day)) : Number();
    });
}

double cycle(double value, double length)
{
    return value - std::floor(value / length) * length;
}

Number makeDate(const Row& row)
{
    for (size_t index = 0; index < 3; ++index) {
        if (!(row.real(index) >= 0 && row.real(index) <= 9999))
            return {};
    }
    const auto part = [&](size_t index) { return static_cast<int>(row.real(index)); };
    const std::optional<int32_t> day =
        dayNumber(part(2) < 100 ? fullYear(part(2)) : part(2), part(0), part(1));
    return day ? sasNumber(*day, ColumnType::Date) : Number();
}

double clockSeconds(const Row& row, size_t first)
{
    return row.real(first) * 3600 + row.real(first + 1) * 60 + row.real(first + 2);
}

Number now(const Row&)
{
    const QDateTime local = QDateTime::currentDateTime();
    return sasNumber((local.toMSecsSinceEpoch() + local.offsetFromUtc() * 1000LL) * 1000,
                     ColumnType::DateTime);
}

/// An interval of intck and intnx: a number of months, or else of seconds. Points in time are SAS datetimes.
struct Interval {
    int64_t months = 0;
    double seconds = 0;
    /// Weeks start on Sunday, and 1960 started on a Friday.
    double shift = 0;
    bool onDates = true;

    /// Numbers the periods.
    double periodOf(double moment) const
    {
        if (months == 0)
            return std::floor((moment + shift) / seconds);
        const std::optional<int64_t> day = dayOf(moment / secondsPerDay);
        const CivilDate date = civilDate(day.value_or(0));
        return day ? static_cast<double>(floorDivide(date.year * 12 + date.month - 1, months)) : NAN;
    }

    double startOf(double period) const
    {
        if (months == 0)
            return period * seconds - shift;
        const double month = period * static_cast<double>(months);
        if (!(month >= 12 && month <= 120'000))
            return NAN;
        const QDate first = QDate(1, 1, 1).addMonths(static_cast<int>(month) - 12);
        return static_cast<double>(QDate(1960, 1, 1).daysTo(first) * secondsPerDay);
    }

    /// The same place in a later period. The 31st becomes the last day of a shorter month.
    double moved(double moment, double periods) const
    {
        if (months == 0)
            return moment + periods * seconds;
        if (std::isnan(startOf(periodOf(moment) + periods)))
            return NAN;
        const QDate day = QDate(1960, 1, 1).addDays(static_cast<qint64>(std::floor(moment / secondsPerDay)));
        return moment + static_cast<double>(
                            day.daysTo(day.addMonths(static_cast<int>(periods) * static_cast<int>(months))) *
                            secondsPerDay);
    }
};

Result<Interval> intervalOf(const Node& name, const Node& point)
{
    static const QMap<QString, Interval> intervals{{"year", {12}},
                                                   {"semiyear", {6}},
                                                   {"qtr", {3}},
                                                   {"quarter", {3}},
                                                   {"month", {1}},
                                                   {"week", {0, 7 * secondsPerDay, 5 * secondsPerDay}},
                                                   {"day", {0, secondsPerDay}},
                                                   {"hour", {0, 3600, 0, false}},
                                                   {"minute", {0, 60, 0, false}},
                                                   {"second", {0, 1, 0, false}}};
    QString key = name.constant ? toQString(name.constant->text(0)).trimmed().toLower() : QString();
    const bool onMoments = key.startsWith("dt");
    key.remove(QRegularExpression("^dt|s$"));
    if (!intervals.contains(key))
        return refuse("The interval is one of %1, in quotes.", intervals.keys().join(", "));
    Interval interval = intervals[key];
    interval.onDates = interval.onDates && !onMoments && !isTimestamp(point.type);
    return interval;
}

Result<NodePtr> asPoint(const NodePtr& node, const Interval& interval)
{
    return interval.onDates ? asDay(node, Dialect::Where) : asMoment(node, Dialect::Where);
}

Result<NodePtr> countIntervals(const Operands& operands)
{
    ARROW_ASSIGN_OR_RAISE(const Interval interval, intervalOf(*operands[0], *operands[1]));
    ARROW_ASSIGN_OR_RAISE(const NodePtr from, asPoint(operands[1], interval));
    ARROW_ASSIGN_OR_RAISE(const NodePtr to, asPoint(operands[2], interval));
    Operands arguments{from, to};
    std::ranges::copy(std::span(operands).subspan(3), std::back_inserter(arguments));
    return numberNode(ColumnType::Int64, arguments, [interval](const Row& row) {
        const double unit = interval.onDates ? secondsPerDay : 1;
        const double start = row.real(0) * unit;
        const double end = row.real(1) * unit;
        double count = interval.periodOf(end) - interval.periodOf(start);
        // The method 'continuous' counts whole intervals from the start, as for an age.
        if (row.text(2).starts_with('c') || row.text(2).starts_with('C'))
            count -= count > 0 && interval.moved(start, count) > end   ? 1
                     : count < 0 && interval.moved(start, count) < end ? -1
                                                                       : 0;
        return Number::ofWhole(count);
    });
}

Result<NodePtr> advanceIntervals(Operands operands)
{
    ARROW_ASSIGN_OR_RAISE(const Interval interval, intervalOf(*operands[0], *operands[1]));
    ARROW_ASSIGN_OR_RAISE(operands[1], asPoint(operands[1], interval));
    const std::optional<Vector> written = operands.size() > 3 ? operands[3]->constant : Vector::of("b");
    const char alignment =
        written && !written->text(0).empty() ? static_cast<char>(written->text(0).front() | 0x20) : '?';
    if (std::string_view("bmes").find(alignment) == std::string_view::npos)
        return refuse("The alignment is 'beginning', 'middle', 'end' or 'same'.");
    const ColumnType given = operands[1]->type;
    const ColumnType type = interval.onDates   ? ColumnType::Date
                            : isNumeric(given) ? ColumnType::DateTime
                                               : given;
    return numberNode(type, std::move(operands), [=](const Row& row) {
        const double unit = interval.onDates ? secondsPerDay : 1;
        const double moment = row.real(1) * unit;
        const double periods = std::trunc(row.real(2));
        const double first = interval.startOf(interval.periodOf(moment) + periods) / unit;
        const double last = interval.startOf(interval.periodOf(moment) + periods + 1) / unit - 1;
        const double result = alignment == 's'   ? interval.moved(moment, periods) / unit
                              : alignment == 'b' ? first
                              : alignment == 'e' ? last
                                                 : std::floor((first + last) / 2);
        return interval.onDates ? Number::ofWhole(std::floor(result)) : Number::ofReal(result);
    });
}

} // namespace

std::vector<Function> dateFunctions()
{
    using enum ColumnType;
    const auto today = givesNumber(
        Date, [](const Row& row) { return Number::ofWhole(std::floor(now(row).real / secondsPerDay)); });
    return {
        {"today", "", today},
        {"date", "", today},
        {"datetime", "", givesNumber(DateTime, now)},
        {"mdy", "nnn", givesNumber(Date, makeDate)},
        {"year", "d", givesDatePart([](int64_t day) -> int64_t { return civilDate(day).year; })},
        {"qtr", "d", givesDatePart([](int64_t day) -> int64_t { return (civilDate(day).month + 2) / 3; })},
        {"month", "d", givesDatePart([](int64_t day) -> int64_t { return civilDate(day).month; })},
        {"day", "d", givesDatePart([](int64_t day) -> int64_t { return civilDate(day).day; })},
        {"weekday", "d", givesDatePart([](int64_t day) -> int64_t { return (day % 7 + 11) % 7 + 1; })},
        {"hour", "m",
         givesNumber(
             Int64,
             [](const Row& row) { return Number::ofWhole(cycle(row.real(0), secondsPerDay) / 3600); })},
        {"minute", "m",
         givesNumber(Int64, [](const Row& row) { return Number::ofWhole(cycle(row.real(0), 3600) / 60); })},
        {"second", "m",
         givesNumber(
             Double,
             [](const Row& row) { return Number::ofReal(std::round(cycle(row.real(0), 60) * 1e6) / 1e6); })},
        {"datepart", "m",
         givesNumber(
             Date, [](const Row& row) { return Number::ofWhole(std::floor(row.real(0) / secondsPerDay)); })},
        {"timepart", "m",
         givesNumber(Time,
                     [](const Row& row) {
                         return std::isfinite(row.real(0))
                                    ? sasNumber(std::llround(cycle(row.real(0), secondsPerDay) * 1e6), Time)
                                    : Number();
                     })},
        {"dhms", "dnnn",
         givesNumber(DateTime,
                     [](const Row& row) {
                         return Number::ofReal(row.real(0) * secondsPerDay + clockSeconds(row, 1));
                     })},
        {"hms", "nnn",
         givesNumber(Time, [](const Row& row) { return Number::ofReal(clockSeconds(row, 0)); })},
        {"intck", "taaT", countIntervals},
        {"intnx", "tanT", advanceIntervals},
    };
}

} // namespace casement::expr
