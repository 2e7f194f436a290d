#include "core/table/retype.h"

#include "core/table/chunkbuilder.h"
#include "core/table/format.h"
#include "core/table/reshape.h"

namespace casement {
namespace {

Result<Value> convert(const Value& value, ColumnType from, const Retyping& to)
{
    if (from == ColumnType::Varbinary && !isMissing(value)) {
        if (!QByteArrayView(std::get<std::string>(value)).isValidUtf8())
            return refuse("Its bytes are not UTF-8 text.");
        return convert(value, ColumnType::Varchar, to);
    }
    const std::string text = spellBare(value, from);
    if (holdsBytes(to.type))
        return Value(text);
    if (isMissingWord(trimBlanks(text)))
        return Value();
    const bool typed = from != ColumnType::Varchar;
    const std::optional<Literal> literal =
        parseAs(to.type, text,
                {typed ? '.' : to.decimalMark.value_or('.'), to.dateOrder.value_or(DateOrder::MonthFirst)});
    const QString shown = excerpt(toQString(text));
    if (!literal)
        return refuse("\"%1\" does not fit the type %2. Change or delete such values first.", shown,
                      typeName(to.type));
    if (!typed && !isNumeric(to.type) && literal->dependsOnNotation && !to.dateOrder)
        return refuse("\"%1\" needs a dateOrder, such as DMY or MDY.", shown);
    if (!typed && isNumeric(to.type) && text.find(',') != text.npos && text.find('.') == text.npos &&
        !to.decimalMark)
        return refuse("\"%1\" needs a locale, such as en_US or de_DE.", shown);
    return valueOf(*literal);
}

} // namespace

Result<TablePtr> retype(const TablePtr& table, int column, const Retyping& retyping, Progress& progress)
{
    std::vector<Column> columns = table->columns();
    Column& changed = columns[column];
    const ColumnType from = changed.type;
    if (typeName(from) == typeName(retyping.type))
        return table;
    changed.type = retyping.type;
    changed.originalType.clear();
    if (!Format::of(changed).suits(changed.type))
        changed.format.clear();
    const auto edit = [&](size_t index, Batch& batch) {
        ChunkBuilder builder(retyping.type);
        for (int64_t row = 0; row < batch.rows; ++row) {
            const Result<Value> value = convert(valueAt(*batch.chunks[column], from, row), from, retyping);
            if (!value.ok())
                return within(
                    phrase("Column %1, row %2", changed.name, grouped(table->firstRowOf(index) + row + 1)),
                    value.status());
            builder.add(*value);
        }
        return builder.finish().Value(&batch.chunks[column]);
    };
    return editBatches(*table, columns, edit, progress);
}

} // namespace casement
