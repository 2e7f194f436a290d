#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <QElapsedTimer>
#include <QJsonObject>

#include <thread>

namespace casement::cli {

enum ExitCode { Done = 0, Refused = 1, WrongUsage = 2 };

/// Prints the message on standard error, and returns `code`.
int fail(ExitCode code, const QString& message);

inline double secondsOn(const QElapsedTimer& timer)
{
    return std::chrono::duration<double>(timer.durationElapsed()).count();
}

void printLine(const QString& text, std::FILE* stream = stdout);
void printJson(const QJsonObject& object, std::FILE* stream = stdout);

/// In aligned columns, with control characters made harmless.
void printTable(const Table& table, int64_t maxRows = INT64_MAX);

/// Draws a bar on standard error while it lives, if that is a terminal and the work is slow.
class ProgressBar {
public:
    explicit ProgressBar(const Progress& progress);

private:
    std::jthread m_painter;
};

} // namespace casement::cli
