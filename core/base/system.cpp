#include "core/base/system.h"

#include "core/base/names.h"

#include <QDir>
#include <QStandardPaths>

#include <iostream>

#ifdef Q_OS_WIN
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <termios.h>
#include <unistd.h>
#endif

namespace casement {
namespace {

QString unusedPath(const QString& folder)
{
    return QDir(folder).filePath(newId());
}

} // namespace

QString homeFolder()
{
    const QString chosen = qEnvironmentVariable("CASEMENT_HOME");
    if (!chosen.isEmpty())
        return QDir(chosen).absolutePath();
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/casement";
}

#ifdef Q_OS_WIN

namespace {

void setEcho(bool shown)
{
    const HANDLE console = GetStdHandle(STD_INPUT_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(console, &mode))
        SetConsoleMode(console, shown ? mode | ENABLE_ECHO_INPUT : mode & ~ENABLE_ECHO_INPUT);
}

std::span<std::byte> mapHandle(HANDLE file, size_t bytes)
{
    const HANDLE mapping =
        CreateFileMappingW(file, nullptr, PAGE_READWRITE, DWORD(bytes >> 32), DWORD(bytes), nullptr);
    if (!mapping)
        return {};
    void* const start = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, bytes);
    CloseHandle(mapping);
    return {static_cast<std::byte*>(start), start ? bytes : 0};
}

} // namespace

bool isTerminal(std::FILE* stream)
{
    return _isatty(_fileno(stream)) != 0;
}

int64_t physicalMemory()
{
    MEMORYSTATUSEX status{sizeof status};
    GlobalMemoryStatusEx(&status);
    return static_cast<int64_t>(status.ullTotalPhys);
}

std::span<std::byte> mapMemory(size_t bytes)
{
    return mapHandle(INVALID_HANDLE_VALUE, bytes);
}

std::span<std::byte> mapNamelessFile(const QString& folder, size_t bytes, std::error_code& error)
{
    const HANDLE file =
        CreateFileW(unusedPath(folder).toStdWString().c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                    CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    const auto mapping = file == INVALID_HANDLE_VALUE ? std::span<std::byte>() : mapHandle(file, bytes);
    error.assign(mapping.empty() ? GetLastError() : 0, std::system_category());
    CloseHandle(file);
    return mapping;
}

void unmap(std::span<std::byte> mapping)
{
    UnmapViewOfFile(mapping.data());
}

void startWriteBack(int) {}

std::error_code syncFile(int descriptor)
{
    return {_commit(descriptor) == 0 ? 0 : errno, std::generic_category()};
}

void syncFolder(const QString&) {}

#else

namespace {

void setEcho(bool shown)
{
    if (termios mode{}; tcgetattr(STDIN_FILENO, &mode) == 0) {
        mode.c_lflag = shown ? mode.c_lflag | ECHO : mode.c_lflag & ~ECHO;
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
}

std::span<std::byte> mapDescriptor(int descriptor, int flags, size_t bytes)
{
    void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, descriptor, 0);
    if (start == MAP_FAILED)
        return {};
#ifdef MADV_HUGEPAGE
    // First writes become several times cheaper, and so does giving the memory back.
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
    return {static_cast<std::byte*>(start), bytes};
}

int claimRoom(int descriptor, off_t bytes)
{
#ifdef Q_OS_DARWIN
    fstore_t store{F_ALLOCATEALL, F_PEOFPOSMODE, 0, bytes};
    return fcntl(descriptor, F_PREALLOCATE, &store) == 0 && ftruncate(descriptor, bytes) == 0 ? 0 : errno;
#else
    return posix_fallocate(descriptor, 0, bytes);
#endif
}

} // namespace

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) != 0;
}

int64_t physicalMemory()
{
    return int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
}

std::span<std::byte> mapMemory(size_t bytes)
{
    return mapDescriptor(-1, MAP_PRIVATE | MAP_ANONYMOUS, bytes);
}

std::span<std::byte> mapNamelessFile(const QString& folder, size_t bytes, std::error_code& error)
{
    const QByteArray path = QFile::encodeName(unusedPath(folder));
    const int file = open(path.constData(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        error.assign(errno, std::generic_category());
        return {};
    }
    unlink(path.constData());
    const int refusal = claimRoom(file, static_cast<off_t>(bytes));
    const auto mapping = refusal == 0 ? mapDescriptor(file, MAP_SHARED, bytes) : std::span<std::byte>();
    error.assign(refusal == 0 && mapping.empty() ? errno : refusal, std::generic_category());
    close(file);
    return mapping;
}

void unmap(std::span<std::byte> mapping)
{
    munmap(mapping.data(), mapping.size());
}

void startWriteBack([[maybe_unused]] int descriptor)
{
#ifdef Q_OS_LINUX
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

std::error_code syncFile(int descriptor)
{
    // Not every file system can.
    return {fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno,
            std::generic_category()};
}

void syncFolder(const QString& folder)
{
    if (const int file = open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC); file >= 0) {
        fsync(file);
        close(file);
    }
}

#endif

QString askHidden(const QString& question)
{
    setEcho(false);
    std::cerr << question.toStdString() << std::flush;
    std::string answer;
    std::getline(std::cin, answer);
    setEcho(true);
    std::cerr << '\n';
    return QString::fromStdString(answer);
}

QString systemCertificates()
{
    // Those of Debian, Red Hat, SUSE and macOS.
    const QStringList places{qEnvironmentVariable("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt",
                             "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
                             "/etc/ssl/cert.pem"};
    const auto found = std::ranges::find_if(places, [](const QString& path) { return QFile::exists(path); });
    return found == places.end() ? QString() : *found;
}

} // namespace casement
