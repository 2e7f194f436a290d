#include "core/formats/meaning.h"

#include "core/table/calendar.h"
#include "core/table/chunkbuilder.h"

#include <cmath>

namespace casement {

double Meaning::unitsOf(int64_t micros) const
{
    const std::lldiv_t units = std::lldiv(micros, microsPerUnit);
    return static_cast<double>(units.quot) +
           static_cast<double>(units.rem) / static_cast<double>(microsPerUnit);
}

int64_t Meaning::microsOf(double units) const
{
    // The whole units by themselves, as a double cannot count microseconds over centuries.
    const double whole = std::floor(units);
    const int64_t start = static_cast<int64_t>(whole) * microsPerUnit;
    if (units == whole)
        return start;
    const double fraction = (units - whole) * static_cast<double>(microsPerUnit);
    for (const int step : {1000, 100, 10}) {
        if (const int64_t round = start + std::llround(fraction / step) * step; unitsOf(round) == units)
            return round;
    }
    return start + std::llround(fraction);
}

ColumnType typeAfter(const Meaning& meaning, int misfits)
{
    if (misfits == 0)
        return meaning.type;
    return misfits == 1 && meaning.type == ColumnType::Date ? ColumnType::DateTime : ColumnType::Double;
}

Result<Chunk> convertDoubles(const Chunk& doubles, const Meaning& meaning, ColumnType type)
{

    const auto convert = [&](double value) -> Value {
        if (type == ColumnType::Int64)
            return std::abs(value) < 0x1p63 && value == std::trunc(value) ? Value(static_cast<int64_t>(value))
                                                                          : Value();
        if (meaning.evenUnits)
            value = meaning.evenUnits(value);
        if (!(std::abs(value) * static_cast<double>(meaning.microsPerUnit) < 1e18))
            return {};
        const int64_t micros = meaning.microsOf(value);
        if (type == ColumnType::Time)
            return CalendarRange::of(type).holds(micros) ? micros : Value();
        const int64_t moment = micros + meaning.epochDay * microsPerDay;
        if (!CalendarRange::of(ColumnType::DateTime).holds(moment) ||
            (type == ColumnType::Date && moment % microsPerDay != 0))
            return {};
        return type == ColumnType::Date ? moment / microsPerDay : moment;
    };
    if (type == ColumnType::Int64 && hasSpecialMissing(*doubles))
        return Chunk();
    ChunkBuilder builder(type);
    const Presence present(*doubles);
    for (int64_t row = 0; row < doubles->length; ++row) {
        const Value value = present[row] ? convert(doubles->GetValues<double>(1)[row]) : Value();
        if (present[row] && isMissing(value))
            return Chunk();
        builder.add(value);
    }
    return builder.finish();
}

} // namespace casement
