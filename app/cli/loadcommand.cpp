#include "app/cli/loadcommand.h"

#include "app/cli/terminal.h"
#include "core/actions/script/cursor.h"
#include "core/base/system.h"
#include "core/csv/writer.h"
#include "core/formats/load.h"
#include "core/formats/save.h"
#include "core/source/sink.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QJsonArray>

namespace casement::cli {
namespace {

/// Lists are written with commas, or in braces as in a script.
Result<QVariant> optionValue(const QString& name, const QString& text)
{
    const Parameter* parameter = findParameter(ImportOptions::parameters(), name);
    if (!parameter || (parameter->kind != Parameter::Kind::TextList && !parameter->fields))
        return QVariant(text);
    if (!text.startsWith(u'{'))
        return QVariant(text.split(u','));
    ScriptCursor cursor(text);
    ARROW_ASSIGN_OR_RAISE(QVariant value, cursor.takeValue());
    if (!cursor.atEnd())
        return cursor.expected(phrase("nothing more"));
    return value;
}

Result<ImportOptions> readWords(const QStringList& words, QStringList& paths)
{
    QVariantMap given;
    for (const QString& word : words) {
        if (paths.isEmpty() || !word.contains(u'=') || QFileInfo::exists(word)) {
            paths.append(word);
            continue;
        }
        const QString name = word.section(u'=', 0, 0);
        ARROW_RETURN_NOT_OK(within(name, optionValue(name, word.mid(name.size() + 1)).Value(&given[name])));
    }
    return ImportOptions::from(given);
}

Status save(const Table& table, const QString& out, Progress& progress)
{
    if (out != u'-')
        return saveFile(table, out, progress);
    const auto show = [](std::string_view lines) {
        printLine(toQString(lines).chopped(1));
        return Status::OK();
    };
    if (isTerminal(stdout))
        return csv::writeTable(table, {}, show, progress);
    QFile output;
    if (!output.open(stdout, QIODevice::WriteOnly | QIODevice::Unbuffered))
        return refuse("Standard output is closed.");
    ARROW_RETURN_NOT_OK(writeToDevice(
        output, [&](auto& stream) { return saveFormats().front().write(table, {}, stream, progress); }));
    return output.flush() ? Status::OK() : refuse("It cannot be written: %1.", output.errorString());
}

QJsonObject toJson(const Import& import, double seconds)
{
    const ImportReport& report = *import.report;
    QJsonArray columns;
    for (const Column& column : import.table->columns())
        columns.append(QJsonObject{{"name", column.name},
                                   {"type", typeName(column.type)},
                                   {"label", column.label},
                                   {"format", column.format}});
    const QJsonObject account{{"read", qint64{report.rowsRead()}},
                              {"loaded", qint64{report.rowsLoaded}},
                              {"filtered", qint64{report.rowsFiltered}},
                              {"setAside", qint64{report.rowsSetAside}}};
    return {{"rows", qint64{import.table->rowCount()}},
            {"columns", columns},
            {"bytes", qint64{import.table->byteCount()}},
            {"options", QJsonObject::fromVariantMap(report.options)},
            {"problems", qint64{report.problemCount}},
            {"notes", QJsonArray::fromStringList(report.notes)},
            {"account", account},
            {"seconds", seconds}};
}

Status printSummary(const Import& import, double seconds)
{
    constexpr int64_t shownRows = 10;
    constexpr int widestShown = 30;
    const Table& table = *import.table;
    std::vector<std::vector<Value>> columns;
    for (const Column& column : table.columns())
        columns.push_back({textValue(column.name), textValue(typeName(column.type))});
    ARROW_ASSIGN_OR_RAISE(const TablePtr types, Table::fromRows({{"Column"}, {"Type"}}, columns));
    if (table.columnCount() <= widestShown) {
        printTable(table, shownRows);
        printLine({});
    }
    printTable(*types);
    printLine(u'\n' + phrase("%1 by %2 in %3 s", counted(table.rowCount(), "%1 row", "%1 rows"),
                             counted(table.columnCount(), "%1 column", "%1 columns"),
                             QString::number(seconds, 'f', 2)));
    return Status::OK();
}

/// On standard error, so that a pipe gets the data and a person still hears of them.
void printProblems(const ImportReport& report)
{
    constexpr size_t shown = 10;
    if (report.problemCount == 0)
        return;
    printLine(counted(report.problemCount, "%1 problem", "%1 problems") + ". " + report.account(), stderr);
    for (const Problem& problem : std::span(report.problems).first(std::min(shown, report.problems.size()))) {

        printLine("  " + problem.place() + ": " + problem.reason +
                      (problem.text.isEmpty() ? "" : "  | " + excerpt(problem.text)),
                  stderr);
    }
}

Status load(const LoadCommand& command)
{
    QStringList paths;
    ARROW_ASSIGN_OR_RAISE(ImportOptions options, readWords(command.words, paths));
    options.where = command.where;
    const bool piped = command.out == u'-';
    if (!command.out.isEmpty() && !piped)
        ARROW_RETURN_NOT_OK(saveFormatOf(command.out));
    if (std::ranges::any_of(paths, [&](const QString& path) {
            return QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(command.out);
        }))
        return refuse("--out names the file being read. Choose another.");

    Progress progress;
    std::optional<ProgressBar> bar(progress);
    QElapsedTimer timer;
    timer.start();
    ARROW_ASSIGN_OR_RAISE(const Import import, loadFiles(paths, options, progress));
    const double seconds = secondsOn(timer);
    if (piped)
        bar.reset();
    if (!command.out.isEmpty())
        ARROW_RETURN_NOT_OK(save(*import.table, command.out, progress));
    bar.reset();

    if (command.json) {
        printJson(toJson(import, seconds), piped ? stderr : stdout);
        return Status::OK();
    }
    if (!piped)
        ARROW_RETURN_NOT_OK(printSummary(import, seconds));
    if (const QStringList& sheets = import.report->sheets; sheets.size() > 1)
        printLine(phrase("This is the sheet %1, of: %2", import.report->options["sheet"].toString(),
                         sheets.join(", ")),
                  stderr);
    for (const QString& note : std::as_const(import.report->notes))
        printLine(note, stderr);
    printProblems(*import.report);
    return Status::OK();
}

} // namespace

int LoadCommand::run() const
{
    const Status status = load(*this);
    return status.ok() ? Done : fail(Refused, messageOf(status));
}

} // namespace casement::cli
