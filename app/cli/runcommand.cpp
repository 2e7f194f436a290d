#include "app/cli/runcommand.h"

#include "app/cli/terminal.h"
#include "core/actions/script/runner.h"
#include "core/base/system.h"
#include "core/source/remote/calls.h"

#include <QElapsedTimer>
#include <QFile>
#include <QJsonArray>
#include <QTextStream>

#include <cmath>
#include <csignal>

namespace casement::cli {
namespace {

Result<QString> readScript(const QString& path)
{
    QFile file(path);
    if (!(path == u'-' ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return refuse("%1 cannot be read: %2.", path, file.errorString());
    return QTextStream(&file).readAll();
}

/// Dates and times are ISO text, and so is an infinity, which JSON lacks.
QJsonValue toJson(const Value& value, ColumnType type)
{
    if (isMissing(value))
        return QJsonValue::Null;
    if (type == ColumnType::Int64)
        return qint64{std::get<int64_t>(value)};
    if (type == ColumnType::Double && std::isfinite(std::get<double>(value)))
        return std::get<double>(value);
    return toQString(spell(value, type));
}

QJsonObject toJson(const Action& action, const Outcome& outcome, double seconds)
{
    QJsonObject object{{"action", action.name}, {"seconds", seconds}};
    if (!outcome.notes.isEmpty())
        object["notes"] = QJsonArray::fromStringList(outcome.notes);
    if (const TablePtr& table = outcome.table) {
        QJsonArray rows;
        for (int64_t row = 0; row < table->rowCount(); ++row) {
            QJsonArray cells;
            for (int column = 0; column < table->columnCount(); ++column)
                cells.append(toJson(table->value(row, column), table->column(column).type));
            rows.append(cells);
        }
        object["columns"] = QJsonArray::fromStringList(table->columnNames());
        object["rows"] = rows;
    }
    return object;
}

void print(const Outcome& outcome)
{
    if (outcome.table) {
        printTable(*outcome.table);
        printLine({});
    }
    for (const QString& note : outcome.notes)
        printLine(note);
}

bool askForSecrets(const DataSource& source)
{
    if (!isTerminal(stdin))
        return false;
    printLine(
        phrase("%1 wants you to sign in. Leave empty what does not apply.", phrase(source.kind().title)),
        stderr);
    bool any = false;
    for (const QString& field : secretsOf(source.kind())) {
        const QString secret = askHidden(field + ": ");
        source.remember(field, secret);
        any |= !secret.isEmpty();
    }
    return any;
}

Progress scriptProgress;

/// The first Ctrl+C lets a server's query be stopped. The second ends the program.
void cancelScript(int signal)
{
    scriptProgress.cancel();
    std::signal(signal, SIG_DFL);
}

Status runFile(const RunCommand& command)
{
    ARROW_ASSIGN_OR_RAISE(const QString script, readScript(command.script));
    Catalog catalog(homeFolder());
    for (const QString& warning : catalog.refresh()->warnings)
        printLine(warning, stderr);
    Progress& progress = scriptProgress;
    std::signal(SIGINT, cancelScript);
    std::optional<ProgressBar> bar(progress);
    QElapsedTimer timer;
    timer.start();
    const auto show = [&](const Action& action, const Outcome& outcome) {
        const double seconds = secondsOn(timer);
        bar.reset();
        if (command.json)
            printJson(toJson(action, outcome, seconds));
        else
            print(outcome);
        bar.emplace(progress);
        timer.restart();
    };
    const auto signIn = [&](const DataSource& source) {
        bar.reset();
        return askForSecrets(source);
    };
    return runScript(script, catalog, progress, show, signIn);
}

} // namespace

int RunCommand::run() const
{
    const Status status = runFile(*this);
    return leaveCalls(status.ok() ? Done : fail(Refused, messageOf(status)));
}

} // namespace casement::cli
