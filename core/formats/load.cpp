#include "core/formats/load.h"

#include "core/csv/reader.h"
#include "core/formats/arrow/ipcfile.h"
#include "core/formats/arrow/orcfile.h"
#include "core/formats/arrow/parquetfile.h"
#include "core/formats/excel/workbookreader.h"
#include "core/formats/jmpfile.h"
#include "core/formats/mediafiles.h"
#include "core/formats/sas/sasfile.h"
#include "core/formats/stats/statfile.h"
#include "core/formats/typedreader.h"
#include "core/import/totals.h"
#include "core/table/retype.h"

#include <QDir>

namespace casement {
namespace {

Result<TypedFile> openTyped(FileType type, const OpenRequest& request)
{
    switch (type) {
    case FileType::Parquet: return openParquetFile(request);
    case FileType::Orc: return openOrcFile(request);
    case FileType::Arrow: return openArrowFile(request);
    case FileType::Sas: return openSasFile(request);
    case FileType::Jmp: return openJmpFile(request);
    default: return openStatFile(request, type);
    }
}

Result<Import> readTypedFiles(const ReadRequest& request)
{
    const MemberSelection& selection = request.selection;
    std::vector<TypedInput> inputs;
    for (const Member* member : selection.chosen()) {
        const auto open = [&, member](const Misfits& misfits) {
            return openTyped(selection.typeOf(*member),
                             {*member, selection.members(), request.options, misfits, request.progress});
        };
        inputs.push_back({member, open, selection.isLoneFile() ? QString() : member->name});
    }
    return readTyped(inputs, request);
}

Result<Import> readMedia(const Listing& listing, const ImportOptions& given, bool preview, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(MemberSelection selection, MemberSelection::named(listing, given));
    ARROW_RETURN_NOT_OK(chooseMedia(selection, given));
    // The table has such columns anyway.
    ImportOptions options = given;
    options.showFile = options.showPath = options.showFullPath = false;
    if (preview)
        options.maxRows = std::min<int64_t>(options.maxRows.value_or(INT64_MAX), 20);
    const auto open = [&](const Misfits&) { return mediaTable(selection.chosen(), options, progress); };
    ARROW_ASSIGN_OR_RAISE(Import import,
                          readTyped({{nullptr, open}}, {selection, options, preview, progress}));
    import.report->options["contents"] = options.contents;
    return import;
}

/// Text becomes bytes only once it has been read.
Result<Import> readText(Result<Import> (*read)(const ReadRequest&), const ReadRequest& request)
{
    ImportOptions options = request.options;
    QStringList binary;
    for (ColumnChoice& choice : options.vars) {
        if (choice.type == ColumnType::Varbinary) {
            choice.type = ColumnType::Varchar;
            binary.append(choice.nameInTable());
        }
    }
    ARROW_ASSIGN_OR_RAISE(Import import,
                          read({request.selection, options, request.preview, request.progress}));
    noteTotalRow(import);
    for (const QString& name : std::as_const(binary)) {
        if (const int column = import.table->indexOf(name); column >= 0) {
            ARROW_ASSIGN_OR_RAISE(import.table,
                                  retype(import.table, column, {ColumnType::Varbinary}, request.progress));
        }
    }
    return import;
}

Result<Import> readTables(const Listing& listing, const ImportOptions& options, bool preview,
                          Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const MemberSelection selection, MemberSelection::of(listing, options));
    const FileType type = selection.typeOf(*selection.chosen().front());
    const FileFamily family = familyOf(type);
    if (family != FileFamily::Workbook && !(options.sheet + options.range).isEmpty())
        return refuse("sheet and range are for workbooks, and this is %1.", describe(type));
    const ReadRequest request{selection, options, preview, progress};
    ARROW_ASSIGN_OR_RAISE(
        Import import,
        family == FileFamily::Typed
            ? readTypedFiles(request)
            : readText(family == FileFamily::Text ? csv::readDelimited : readWorkbooks, request));
    import.report->options["fileType"] = nameOf(type);
    return import;
}

FileList filesRead(const Listing& listing, const ImportReport& report)
{
    QHash<QString, const FileFacts*> unused;
    for (const FileFacts& file : listing.files)
        unused.insert(file.path, &file);
    FileList files;
    for (size_t index = 0; index < report.members.size(); ++index) {
        // A member's path continues that of its archive.
        for (QString path = listing.members[index].fullPath;
             report.members[index].chosen && path.contains(u'/'); path.truncate(path.lastIndexOf(u'/'))) {
            if (const FileFacts* file = unused.take(path))
                files.push_back(*file);
        }
    }
    return files;
}

Result<Import> read(const Result<Listing>& listing, const ImportOptions& options, bool preview,
                    Progress& progress)
{
    ARROW_RETURN_NOT_OK(listing);
    const Result<Import> outcome =
        (options.isMedia() ? readMedia : readTables)(*listing, options, preview, progress);
    // This comes first, as it is the cause of whatever else went wrong.
    ARROW_RETURN_NOT_OK(listing->checkUnchanged());
    ARROW_ASSIGN_OR_RAISE(Import import, outcome);
    ARROW_RETURN_NOT_OK(finishImport(import, options));
    ARROW_RETURN_NOT_OK(progress.check());

    ImportReport& report = *import.report;
    if (report.problemCount > options.maxErrs.value_or(INT64_MAX)) {
        const Problem& first = report.problems.front();
        return refuse("It has %1, and maxErrs allows %2. The first, at %3: %4",
                      counted(report.problemCount, "%1 problem", "%1 problems"), options.maxErrs.value_or(0),
                      first.place(), first.reason);
    }
    QVariantMap inEffect = options.given;
    inEffect.insert(report.options);
    inEffect["archiveType"] = listing->containers.value(0, "none");
    report.options = inEffect;
    report.files = filesRead(*listing, report);
    return import;
}

Result<Import> readFiles(const QStringList& paths, const ImportOptions& options, bool preview,
                         Progress& progress, const VolumePtr& volume)
{
    ListingDepth depth{options.recurse.value_or(options.isMedia()), !options.isMedia(), options.members};
    for (const QString& path : options.recurse ? QStringList() : paths) {
        ARROW_ASSIGN_OR_RAISE(depth.subfolders,
                              depth.subfolders ? true : isPartitioned(*volume, path, progress));
    }
    Result<Import> import = read(listMembers(paths, depth, progress, volume), options, preview, progress);
    if (paths.size() == 1)
        ARROW_RETURN_NOT_OK(
            within(QDir(QFileInfo(paths.front()).absoluteFilePath()).dirName(), import.status()));
    return import;
}

} // namespace

Result<Import> loadFiles(const QStringList& paths, const ImportOptions& options, Progress& progress,
                         const VolumePtr& volume)
{
    return readFiles(paths, options, false, progress, volume);
}

Result<Import> previewFiles(const QStringList& paths, ImportOptions options, Progress& progress,
                            const VolumePtr& volume)
{
    const std::optional<int64_t> wanted = options.maxRows;
    options.maxRows = std::min(options.guessingRows, wanted.value_or(INT64_MAX));
    ARROW_ASSIGN_OR_RAISE(Import import, readFiles(paths, options, true, progress, volume));
    import.report->estimatedRows = std::min(import.report->estimatedRows, wanted.value_or(INT64_MAX));
    return import;
}

Result<Import> loadListed(const Listing& listing, const ImportOptions& options, Progress& progress)
{
    return read(listing, options, false, progress);
}

Result<Import> loadBytes(std::string bytes, const QString& name, const ImportOptions& options,
                         Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Listing listing,
                          listMembers(Member::ofBytes(std::move(bytes), name), progress));
    return loadListed(listing, options, progress);
}

} // namespace casement
