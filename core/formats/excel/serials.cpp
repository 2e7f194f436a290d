#include "core/formats/excel/serials.h"

#include "core/table/calendar.h"
#include "core/table/value.h"

#include <QRegularExpression>

#include <cmath>

namespace casement::excel {

NumberKind numberKindOf(int id, const QString& code)
{
    static const QRegularExpression literal(
        R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am/pm|a/p|e[+-])");
    if (code.isEmpty()) {
        if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47)
            return NumberKind::Time;
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? NumberKind::Date
                                                                                          : NumberKind::Plain;
    }
    const QString signs = code.toLower().remove(literal);
    // [h]:mm is a length of time, which no time of day can hold.
    if (signs.contains(u'['))
        return NumberKind::Plain;
    if (signs.contains(u'd') || signs.contains(u'y'))
        return NumberKind::Date;
    return signs.contains(u'h') || signs.contains(u's') ? NumberKind::Time
           : signs.contains(u'm')                       ? NumberKind::Date
                                                        : NumberKind::Plain;
}

std::optional<std::string> spellSerial(double serial, NumberKind kind, bool from1904)
{
    constexpr int64_t millisPerDay = microsPerDay / 1000;
    constexpr double lastSerial = 2'957'003;
    if (!(serial >= 0 && serial < lastSerial + (from1904 ? 0 : 1463)))
        return std::nullopt;
    const int64_t micros = std::llround(serial * millisPerDay) * 1000;
    const int64_t day = micros / microsPerDay;
    if (day == 0 && (kind == NumberKind::Time || !from1904))
        return spell(micros, ColumnType::Time);
    // Excel takes 1900 for a leap year. Its extra day is an impossible date, which stays text.
    if (!from1904 && day == 60)
        return "1900-02-29" +
               (micros % microsPerDay == 0 ? "" : ' ' + spell(micros % microsPerDay, ColumnType::Time));
    const int64_t moment = micros + (from1904 ? day1904 : day < 60 ? -25'568 : -25'569) * microsPerDay;
    return moment % microsPerDay == 0 ? spell(moment / microsPerDay, ColumnType::Date)
                                      : spell(moment, ColumnType::DateTime);
}

} // namespace casement::excel
