#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"
#include "core/table/format.h"
#include "core/table/reshape.h"

namespace casement::actions {
namespace {

/// For text, of the longest value.
int64_t rawLength(const Table& table, int column)
{
    if (!holdsBytes(table.column(column).type))
        return valueBytes(table.column(column).type);
    return static_cast<int64_t>(longestText(table, column));
}

Result<Outcome> run(const Call& call)
{
    constexpr int64_t numberWidth = 12;
    ARROW_ASSIGN_OR_RAISE(const TablePtr referenced, openColumns(call));
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> inputs, inputColumns(call, *referenced));
    const Table& table = *referenced;
    ResultTable result({{"Column"},
                        {"Label"},
                        integerColumn("ID"),
                        {"Type"},
                        integerColumn("RawLength"),
                        integerColumn("FormattedLength"),
                        {"Format"},
                        integerColumn("NFL"),
                        integerColumn("NFD")});
    for (const int index : inputs) {
        ARROW_RETURN_NOT_OK(call.progress.check());
        const Column& column = table.column(index);
        const Format format = Format::split(column.format).value_or(Format());
        const int64_t length = rawLength(table, index);
        const int64_t plainWidth = holdsBytes(column.type) ? length : numberWidth;
        result.add({textValue(column.name), textValue(column.label), integerValue(index + 1),
                    textValue(typeName(column.type)), length,
                    format.width > 0 ? int64_t{format.width} : plainWidth, textValue(format.name),
                    integerValue(format.width), integerValue(std::max(0, format.decimals))});
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr described, result.finish());
    return Outcome{described};
}

} // namespace

ActionType columnInfo()
{
    return {"table.columnInfo",
            "Lists the columns of a table.",
            {tableParameter(), columnsParameter("inputs", "Only these.")},
            run};
}

} // namespace casement::actions
