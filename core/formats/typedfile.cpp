#include "core/formats/typedfile.h"

#include "core/table/calendar.h"
#include "core/table/chunkbuilder.h"

#include <cmath>

namespace casement {

Status misfit(const QString& column)
{
    return Status::TypeError(column.toStdString());
}

std::optional<QString> misfitColumn(const Status& status)
{
    return status.IsTypeError() ? std::optional(messageOf(status)) : std::nullopt;
}

ColumnType typeAfter(const Meaning& meaning, int misfits)
{
    if (misfits == 0)
        return meaning.type;
    return misfits == 1 && meaning.type == ColumnType::Date ? ColumnType::DateTime : ColumnType::Double;
}

bool hasSpecialMissing(const arrow::ArrayData& doubles)
{
    for (int64_t row = 0; doubles.GetNullCount() > 0 && row < doubles.length; ++row) {
        if (const MissingCode code = missingCodeAt(doubles, ColumnType::Double, row);
            code != 0 && code != plainMissing)
            return true;
    }
    return false;
}

Result<Chunk> convertDoubles(const Chunk& doubles, const Meaning& meaning, ColumnType type)
{
    static const int64_t earliest = dayNumber(1, 1, 1).value_or(0) * microsPerDay;
    static const int64_t latest = (dayNumber(9999, 12, 31).value_or(0) + 1) * microsPerDay - 1;
    const auto convert = [&](double value) -> Value {
        if (type == ColumnType::Int64)
            return std::abs(value) < 0x1p63 && value == std::trunc(value) ? Value(static_cast<int64_t>(value))
                                                                          : Value();
        if (meaning.evenUnits)
            value = meaning.evenUnits(value);
        if (!(std::abs(value) * static_cast<double>(meaning.microsPerUnit) < 1e18))
            return {};
        // The whole units by themselves, as a double cannot count microseconds over centuries.
        const double whole = std::floor(value);
        const int64_t micros = static_cast<int64_t>(whole) * meaning.microsPerUnit +
                               std::llround((value - whole) * static_cast<double>(meaning.microsPerUnit));
        if (type == ColumnType::Time)
            return micros >= 0 && micros < microsPerDay ? micros : Value();
        const int64_t moment = micros + meaning.epochDay * microsPerDay;
        if (moment < earliest || moment > latest || (type == ColumnType::Date && moment % microsPerDay != 0))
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

Status catchingDamage(const std::function<Status()>& work)
{
    try {
        return work();
    } catch (const std::exception& error) {
        return asDamage(Status::IOError(error.what()));
    }
}

Status asDamage(const Status& status)
{
    if (status.IsNotImplemented())
        return refuse("It uses a feature that is not read: %1", messageOf(status).section(u'\n', 0, 0));
    return status.ok() || status.IsCancelled() ? status : damaged(messageOf(status).section(u'\n', 0, 0));
}

} // namespace casement
