#include "core/actions/filesource.h"

#include "core/actions/reference.h"
#include "core/catalog/fingerprint.h"
#include "core/formats/load.h"

namespace casement::actions {

Parameter pathParameter()
{
    return Parameter::textList("path",
                               "A file, archive or folder in the caslib, or several to read as one table.");
}

Parameter importOptionsParameter()
{
    return Parameter::group("importOptions", "How to read it. These are the options of casement-cli load.",
                            ImportOptions::parameters());
}

Result<TableEntry> readFiles(const CatalogState& state, const Arguments& arguments, Progress& progress,
                             const QStringList& textColumns)
{
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state.findCaslib(arguments.text("caslib")));
    ARROW_ASSIGN_OR_RAISE(ImportOptions options,
                          ImportOptions::from(arguments.group("importOptions").values()));
    options.where = arguments.text("where");
    options.keep = namesOf(arguments, "vars");
    options.textColumns = textColumns;
    if (!caslib.subdirs && !options.recurse)
        options.recurse = false;

    TableSource source{caslib.name, arguments.textList("path"), {}, options.given, options.where,
                       options.keep};
    if (source.paths.isEmpty())
        return refuse("path names no file.");
    for (const QString& path : std::as_const(source.paths)) {
        ARROW_ASSIGN_OR_RAISE(source.files.emplace_back(), caslib.resolve(path));
        const QFileInfo file(source.files.last());
        if (options.recurse.value_or(false) && file.isDir() && !caslib.subdirs)
            return refuse("recurse needs a caslib that allows subfolders (subdirs), and %1 does not.",
                          caslib.name);
        source.modified = std::max(source.modified, file.lastModified());
    }
    ARROW_ASSIGN_OR_RAISE(const Import import, loadFiles(source.files, options, progress));
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, withLooks(import.table, columnsOf(arguments, "vars")));
    return TableEntry{.table = table,
                      .source = source,
                      .deliveries = deliveriesOf(source.files, *import.report),
                      .report = import.report};
}

QStringList problemNotes(const ImportReport& report)
{
    if (report.problems.empty())
        return {};
    const Problem& first = report.problems.front();
    return {phrase("%1. The first, at %2: %3", counted(report.problemCount, "%1 problem", "%1 problems"),
                   first.place(), first.reason)};
}

} // namespace casement::actions
