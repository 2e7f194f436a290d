#include "core/formats/load.h"

#include "core/csv/reader.h"
#include "core/formats/columnarreader.h"
#include "core/table/reshape.h"

#include <QDir>

namespace casement {
namespace {

Result<Import> read(const Result<Listing>& listing, const ImportOptions& options, bool preview,
                    Progress& progress)
{
    ARROW_RETURN_NOT_OK(listing);
    ARROW_ASSIGN_OR_RAISE(const MemberSelection selection, MemberSelection::of(*listing, options));
    const ReadRequest request{selection, options, preview, progress};
    ARROW_ASSIGN_OR_RAISE(Import import, selection.fileType() == FileType::Delimited
                                             ? csv::DelimitedReader().read(request)
                                             : ColumnarReader().read(request));
    if (!options.keep.isEmpty()) {
        ARROW_ASSIGN_OR_RAISE(import.table, project(*import.table, options.keep));
    }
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
    return import;
}

Result<Import> readFiles(const QStringList& paths, const ImportOptions& options, bool preview,
                         Progress& progress)
{
    Result<Import> import = read(listMembers(paths, options.recurse, progress), options, preview, progress);
    if (paths.size() == 1)
        ARROW_RETURN_NOT_OK(
            within(QDir(QFileInfo(paths.front()).absoluteFilePath()).dirName(), import.status()));
    return import;
}

} // namespace

Result<Import> loadFiles(const QStringList& paths, const ImportOptions& options, Progress& progress)
{
    return readFiles(paths, options, false, progress);
}

Result<Import> previewFiles(const QStringList& paths, ImportOptions options, Progress& progress)
{
    const std::optional<int64_t> wanted = options.maxRows;
    options.maxRows = std::min(options.guessingRows, wanted.value_or(INT64_MAX));
    ARROW_ASSIGN_OR_RAISE(Import import, readFiles(paths, options, true, progress));
    import.report->estimatedRows = std::min(import.report->estimatedRows, wanted.value_or(INT64_MAX));
    return import;
}

Result<Import> loadBytes(std::string bytes, const QString& name, const ImportOptions& options,
                         Progress& progress)
{
    return read(listMembers(Member::ofBytes(std::move(bytes), name), progress), options, false, progress);
}

} // namespace casement
