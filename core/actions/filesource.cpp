#include "core/actions/filesource.h"

#include "core/actions/reference.h"
#include "core/catalog/caslibsource.h"
#include "core/catalog/fingerprint.h"
#include "core/database/reading.h"
#include "core/formats/load.h"
#include "core/import/selection.h"

namespace casement::actions {
namespace {

struct Request {
    Caslib caslib;
    ImportOptions options;
    TableSource source;

    static Result<Request> of(const CatalogState& state, const Arguments& arguments)
    {
        ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state.findCaslib(arguments.text("caslib")));
        ARROW_ASSIGN_OR_RAISE(ImportOptions options,
                              ImportOptions::from(arguments.group("importOptions").values()));
        options.where = arguments.text("where");
        options.keep = namesOf(arguments, "vars");
        if (!caslib.subdirs && !options.recurse)
            options.recurse = false;
        TableSource source{caslib.name, arguments.textList("path"), {}, options.given, options.where,
                           options.keep};
        if (source.paths.isEmpty())
            return refuse("path names no file.");
        if (caslib.holdsTables() && source.paths.size() > 1)
            return refuse(
                "The tables of a database are loaded one at a time. Load one, and append the others.");
        for (const QString& path : std::as_const(source.paths)) {
            ARROW_ASSIGN_OR_RAISE(source.files.emplace_back(), caslib.addressOf(path));
        }
        return Request{caslib, options, source};
    }

    /// The paths on the volume.
    Result<QStringList> locate(const CaslibFiles& files)
    {
        QStringList paths;
        for (const QString& path : std::as_const(source.paths)) {
            ARROW_ASSIGN_OR_RAISE(const FileFacts file, files.look(path));
            if (options.recurse.value_or(false) && file.kind == FileFacts::Folder && !caslib.subdirs)
                return refuse("recurse needs a caslib that allows subfolders (subdirs), and %1 does not.",
                              caslib.name);
            source.modified = std::max(source.modified, file.modified.toLocalTime());
            paths.append(file.path);
        }
        return paths;
    }
};

} // namespace

Parameter pathParameter()
{
    return Parameter::textList(
        "path", "A file, archive, folder or table in the caslib, or several files to read as one table.");
}

Parameter importOptionsParameter()
{
    return Parameter::group("importOptions", "How to read it. These are the options of casement-cli load.",
                            ImportOptions::parameters());
}

Result<TableEntry> readSource(const CatalogState& state, const Arguments& arguments, Progress& progress,
                              const Precedent& precedent)
{
    ARROW_ASSIGN_OR_RAISE(Request request, Request::of(state, arguments));
    request.options.precedent = precedent;
    Import import;
    Deliveries deliveries;
    if (request.caslib.holdsTables()) {
        ARROW_ASSIGN_OR_RAISE(import, db::loadTable(request.caslib.database(), request.source.paths.front(),
                                                    request.options, false, progress));
    } else {
        ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(request.caslib, progress));
        ARROW_ASSIGN_OR_RAISE(const QStringList paths, request.locate(files));
        ARROW_ASSIGN_OR_RAISE(import, loadFiles(paths, request.options, progress, files.volume()));
        deliveries = deliveriesOf(*files.volume(), paths, *import.report);
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, withLooks(import.table, columnsOf(arguments, "vars")));
    return TableEntry{.table = table,
                      .source = request.source,
                      .deliveries = deliveries,
                      .notation = import.report->notation(),
                      .report = import.report};
}

Result<TableEntry> openInPlace(const CatalogState& state, const Arguments& arguments, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(Request request, Request::of(state, arguments));
    TableSource& source = request.source;
    if (!request.caslib.holdsTables())
        return refuse("inPlace is for the tables of a database, and caslib %1 has files.", source.caslib);
    if (!source.importOptions.isEmpty())
        return refuse("importOptions do not go with inPlace, as nothing is imported.");
    source.inPlace = true;
    ARROW_ASSIGN_OR_RAISE(db::ServerTable table,
                          db::openInPlace(request.caslib.database(), source.paths.front(), source.where,
                                          source.vars, progress));
    ARROW_RETURN_NOT_OK(addLooks(table, columnsOf(arguments, "vars")));
    return TableEntry{
        .table = table.shape(), .source = source, .onServer = std::make_shared<const db::ServerTable>(table)};
}

Result<Import> previewSource(const CatalogState& state, const Arguments& arguments, Progress& progress,
                             const Precedent& precedent)
{
    ARROW_ASSIGN_OR_RAISE(Request request, Request::of(state, arguments));
    request.options.precedent = precedent;
    if (request.caslib.holdsTables())
        return db::loadTable(request.caslib.database(), request.source.paths.front(), request.options, true,
                             progress);
    ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(request.caslib, progress));
    ARROW_ASSIGN_OR_RAISE(const QStringList paths, request.locate(files));
    return previewFiles(paths, request.options, progress, files.volume());
}

std::vector<MemberReport> membersOf(const CatalogState& state, const Arguments& arguments, Progress& progress)
{
    const auto list = [&]() -> Result<std::vector<MemberReport>> {
        ARROW_ASSIGN_OR_RAISE(Request request, Request::of(state, arguments));
        if (request.caslib.holdsTables())
            return std::vector<MemberReport>();
        ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(request.caslib, progress));
        ARROW_ASSIGN_OR_RAISE(const QStringList paths, request.locate(files));
        ARROW_ASSIGN_OR_RAISE(
            const Listing listing,
            listMembers(paths, {request.options.recurse.value_or(false)}, progress, files.volume()));
        return MemberSelection::of(listing, {.members = request.options.members})
            .ValueOr(MemberSelection::all(listing))
            .reports();
    };
    return list().ValueOr(std::vector<MemberReport>());
}

QStringList loadNotes(const ImportReport& report)
{
    if (report.problems.empty())
        return report.notes;
    const Problem& first = report.problems.front();
    return QStringList{phrase("%1. The first, at %2: %3",
                              counted(report.problemCount, "%1 problem", "%1 problems"), first.place(),
                              first.reason)} +
           report.notes;
}

} // namespace casement::actions
