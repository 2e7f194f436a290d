#include "core/csv/evidence.h"

namespace casement::csv {

Finding Finding::of(const Literal& literal)
{
    return {.type = literal.type,
            .firm = !literal.doubtful,
            .beyondDouble = literal.type == ColumnType::Int64 && !fitsDouble(literal.integer),
            .twoDigitYear = literal.twoDigitYear,
            .currency = literal.currency};
}

void Finding::merge(const Finding& more)
{
    if (more.type)
        type = type ? widerType(*type, *more.type).value_or(ColumnType::Varchar) : more.type;
    firm |= more.firm;
    beyondDouble |= more.beyondDouble;
    twoDigitYear |= more.twoDigitYear;
    misfits += more.misfits;
    const bool mixedCurrencies = currency != 0 && more.currency != 0 && currency != more.currency;
    currency = std::max(currency, more.currency);
    if (mixedCurrencies || (beyondDouble && type == ColumnType::Double))
        type = ColumnType::Varchar;
}

Evidence Evidence::ofText()
{
    const Finding text{ColumnType::Varchar};
    return {.under = {text, text}, .anyText = true};
}

void Evidence::merge(const Evidence& more)
{
    under[0].merge(more.under[0]);
    under[1].merge(more.under[1]);
    conventionMatters |= more.conventionMatters;
    anyText |= more.anyText;
}

std::optional<Convention> Evidence::verdict() const
{
    const auto faults = [](const Finding& finding) { return finding.isText() ? INT64_MAX : finding.misfits; };
    if (faults(under[0]) == faults(under[1]))
        return std::nullopt;
    return faults(under[0]) < faults(under[1]) ? PointAndMonthFirst : CommaAndDayFirst;
}

} // namespace casement::csv
