#include "core/base/system.h"

#include <QDir>
#include <QStandardPaths>

#include <memory>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace casement {

QString homeFolder()
{
    const QString chosen = qEnvironmentVariable("CASEMENT_HOME");
    if (!chosen.isEmpty())
        return QDir(chosen).absolutePath();
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/casement";
}

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes)
{
#ifdef MADV_HUGEPAGE
    constexpr size_t hugePage = size_t{2} << 20;
    if (std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

bool isTerminal(std::FILE* stream)
{
#ifdef Q_OS_WIN
    return _isatty(_fileno(stream)) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

} // namespace casement
