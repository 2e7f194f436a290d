#include "core/formats/excel/workbookreader.h"

#include "core/base/names.h"
#include "core/csv/reader.h"
#include "core/formats/excel/workbook.h"
#include "core/source/encoding.h"

#include <QRegularExpression>

namespace casement {
namespace {

using namespace excel;

struct Wanted {
    QString sheet;
    CellRange range;
    bool hasColumns = false;

    /// A range may start with its sheet: Sheet1!A3, or Sheet1$A3 as in SAS.
    static Result<Wanted> of(const ImportOptions& options)
    {
        static const QRegularExpression withSheet(R"(^'?(.+?)'?(?:!|(?<=[^:]{4})\$)([$A-Za-z\d:]*)$)");
        const Result<CellRange> alone = CellRange::parse(options.range);
        const QRegularExpressionMatch match =
            alone.ok() ? QRegularExpressionMatch() : withSheet.match(options.range);
        const QString cells = match.hasMatch() ? match.captured(2) : options.range;
        ARROW_ASSIGN_OR_RAISE(const CellRange range, CellRange::parse(cells));
        return Wanted{match.hasMatch() ? match.captured(1) : options.sheet, range,
                      cells.contains(QRegularExpression("^\\$?[A-Za-z]"))};
    }
};

/// The one that is named, or else all that could be meant, the visible ones first.
Result<std::vector<size_t>> candidates(const Workbook& workbook, const QString& wanted, QStringList& names)
{
    std::vector<size_t> sheets;
    for (const Workbook::Sheet& sheet : workbook.sheets) {
        if (wanted.isEmpty() || sameName(sheet.name, wanted) ||
            sameName(sheet.name.trimmed(), wanted.trimmed()))
            sheets.push_back(names.size());
        names.append(sheet.name);
    }
    if (const qsizetype number = wanted.toInt(); sheets.empty() && number >= 1 && number <= names.size())
        sheets.push_back(number - 1);
    if (sheets.empty() && !wanted.isEmpty())
        return refuse("It has no sheet %1, only %2.", excerpt(wanted), excerpt(names.join(", "), 300));
    std::ranges::stable_partition(sheets, [&](size_t sheet) { return !workbook.sheets[sheet].hidden; });
    return sheets;
}

struct SheetFile {
    Member text;
    QString sheet;
    QStringList sheets;
};

Result<SheetFile> openSheet(const Member& member, const Wanted& wanted, const ReadRequest& request)
{
    ARROW_ASSIGN_OR_RAISE(const FilePtr file, member.randomAccess(request.progress));
    ARROW_ASSIGN_OR_RAISE(
        const Workbook workbook,
        (request.selection.typeOf(member) == FileType::Xls ? openXls : openXlsx)(file, request.progress));
    SheetFile opened;
    ARROW_ASSIGN_OR_RAISE(const std::vector<size_t> sheets,
                          candidates(workbook, wanted.sheet, opened.sheets));
    // A sheet of one column gives way to a later, wider one, as it is likely to be a cover note.
    size_t sheet = 0;
    std::optional<std::pair<int, int>> columns;
    for (const size_t candidate : sheets) {
        if (columns && (columns->second > columns->first || workbook.sheets[candidate].hidden))
            break;
        ARROW_ASSIGN_OR_RAISE(const auto found, workbook.measure(candidate, wanted.range));
        if (found && (!columns || found->second > found->first)) {
            sheet = candidate;
            columns = found;
        }
    }
    if (columns) {
        if (wanted.hasColumns)
            columns->first = wanted.range.left;
        ARROW_ASSIGN_OR_RAISE(opened.text, workbook.text(sheet, {wanted.range, columns,
                                                                 request.options.decimalMark.value_or('.')}));
        opened.text.name = member.name;
        opened.text.fullPath = member.fullPath;
        opened.sheet = workbook.sheets[sheet].name;
        return opened;
    }
    return wanted.sheet.isEmpty() ? refuse("It is empty: no sheet has a value there.")
                                  : refuse("The sheet %1 is empty there.", excerpt(wanted.sheet));
}

} // namespace

Result<Import> readWorkbooks(const ReadRequest& request)
{
    ARROW_ASSIGN_OR_RAISE(const Wanted wanted, Wanted::of(request.options));
    Listing texts{.loneFile = request.selection.isLoneFile()};
    std::optional<SheetFile> first;
    for (const Member* member : request.selection.chosen()) {
        const Result<SheetFile> opened = openSheet(*member, wanted, request);
        ARROW_RETURN_NOT_OK(within(texts.loneFile ? QString() : member->name, opened.status()));
        texts.members.push_back(opened->text);
        first = first.value_or(*opened);
    }

    ImportOptions options = request.options;
    options.encoding = utf8Encoding;
    options.delimiter = ",";
    options.precedent.decimalMark.reset();
    options.mergeDelimiters = false;
    options.quote = '"';
    options.escape = '\0';
    options.comment = options.comment.value_or('\0');

    ARROW_ASSIGN_OR_RAISE(Import import, csv::readDelimited({MemberSelection::all(texts), options,
                                                             request.preview, request.progress}));

    ImportReport& report = *import.report;
    for (Problem& problem : report.problems)
        problem.line += problem.line > 0 ? wanted.range.top : 0;
    report.problems.insert(report.problems.begin(), request.selection.problems().begin(),
                           request.selection.problems().end());
    report.problemCount += std::ssize(request.selection.problems());
    report.members = request.selection.reports();
    for (const char* name : {"encoding", "delimiter", "mergeDelimiters", "quote", "escape"})
        report.options.remove(name);
    report.options["sheet"] = first.value_or(SheetFile()).sheet;
    report.sheets = first.value_or(SheetFile()).sheets;
    return import;
}

} // namespace casement
