#include "core/import/reader.h"

#include "core/expr/filter.h"
#include "core/table/reshape.h"

namespace casement {

Status finishImport(Import& import, const ImportOptions& options)
{
    const Table& table = *import.table;
    if (const auto filter = expr::Filter::compile(options.where, expr::Scope::of(table)); filter.ok())
        import.report->notes = filter->notes(table, [&](int column) { return table.missingCount(column); });
    return options.keep.isEmpty() ? Status::OK() : project(table, options.keep).Value(&import.table);
}

} // namespace casement
