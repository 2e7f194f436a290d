#include "core/import/reader.h"

#include "core/expr/filter.h"
#include "core/table/reshape.h"

namespace casement {
namespace {

QStringList notesOn(const QString& where, const Table& matching)
{
    const Result<expr::Filter> filter = expr::Filter::compile(where, expr::Scope::of(matching));
    return filter.ok() ? filter->notes(matching, [&](int column) { return matching.missingCount(column); })
                       : QStringList();
}

} // namespace

Status finishImport(Import& import, const ImportOptions& options)
{
    const Table& table = *import.table;
    if (!options.where.isEmpty())
        import.report->notes = notesOn(options.where, table);
    return options.keep.isEmpty() ? Status::OK() : project(table, options.keep).Value(&import.table);
}

} // namespace casement
