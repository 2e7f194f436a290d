#include "app/cli/terminal.h"

#include "core/base/system.h"
#include "core/table/format.h"

#include <QJsonDocument>

#include <condition_variable>
#include <mutex>

namespace casement::cli {
namespace {

void write(const QByteArray& bytes, std::FILE* stream)
{
    std::fwrite(bytes.data(), 1, bytes.size(), stream);
    std::fflush(stream);
}

} // namespace

int fail(ExitCode code, const QString& message)
{
    printLine("casement-cli: " + message, stderr);
    return code;
}

void printLine(const QString& text, std::FILE* stream)
{
    QByteArray bytes;
    for (const QString& line : text.split(u'\n'))
        bytes += excerpt(line, line.size()).toUtf8() + '\n';
    write(bytes, stream);
}

void printJson(const QJsonObject& object, std::FILE* stream)
{
    // Qt escapes only the control characters below the blank.
    QByteArray json = QJsonDocument(object).toJson(QJsonDocument::Compact);
    for (char16_t control = 0x7f; control <= 0x9f; ++control)
        json.replace(QString(control).toUtf8(), "\\u00" + QByteArray::number(control, 16));
    write(json + '\n', stream);
}

void printTable(const Table& table, int64_t maxRows)
{
    constexpr qsizetype widestCell = 120;
    const int64_t rows = std::min(table.rowCount(), maxRows);
    QStringList lines(rows + 2);
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = table.column(index);
        const Format format = Format::of(column);
        const bool isText = holdsBytes(column.type);
        QStringList cells{excerpt(column.name, widestCell)};
        for (int64_t row = 0; row < rows; ++row) {
            const Value value = table.value(row, index);
            cells.append(isMissing(value) && !isText
                             ? toQString(spellMissing(table.missingCode(row, index)))
                             : excerpt(formatValue(value, column.type, format, Rounding::Never), widestCell));
        }
        const qsizetype width = std::ranges::max(cells, {}, &QString::size).size();
        cells.insert(1, QString(width, u'-'));
        for (qsizetype line = 0; line < lines.size(); ++line)
            lines[line] +=
                (isText ? cells[line].leftJustified(width) : cells[line].rightJustified(width)) + "  ";
    }
    for (QString& line : lines) {
        while (line.endsWith(u' '))
            line.chop(1);
    }
    printLine(lines.join(u'\n'));
}

ProgressBar::ProgressBar(const Progress& progress)
{
    if (!isTerminal(stderr))
        return;
    m_painter = std::jthread([&progress](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any stopped;
        while (!stopped.wait_for(lock, stop, std::chrono::milliseconds(200),
                                 [&] { return stop.stop_requested(); })) {
            const int percent = progress.percent();
            write("\r[" + QByteArray(percent * 2 / 5, '#').leftJustified(40) + "] " +
                      QByteArray::number(percent) + "% ",
                  stderr);
        }
        write("\r\x1b[K", stderr);
    });
}

} // namespace casement::cli
