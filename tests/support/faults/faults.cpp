// Preloaded into casement-cli by the fault tests. It counts the calls that change files, and from the one
// numbered FAULT_STEP it fails them with the error FAULT_ERROR. Without that it kills the program instead.
// The first fault leaves the file FAULT_MARK behind.

#undef _FORTIFY_SOURCE

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace {

int setting(const char* name)
{
    const char* text = std::getenv(name);
    return text ? static_cast<int>(std::strtol(text, nullptr, 10)) : 0;
}

bool isFaulty()
{
    static std::atomic<int> steps = 0;
    const int step = ++steps;
    if (step < setting("FAULT_STEP") || (step > setting("FAULT_STEP") && setting("FAULT_ONCE") == 1))
        return false;
    syscall(SYS_mkdirat, AT_FDCWD, std::getenv("FAULT_MARK"), S_IRWXU);
    if (setting("FAULT_ERROR") == 0)
        std::raise(SIGKILL);
    errno = setting("FAULT_ERROR");
    return true;
}

bool isFile(int descriptor)
{
    struct stat status{};
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

template <typename Function>
Function* next(Function*, const char* name)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

// The C library's own names for the parameters are reserved ones.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-identifier-naming,
// modernize-avoid-variadic-functions)
extern "C" {

int open64(const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    if ((flags & O_ACCMODE) != O_RDONLY && isFaulty())
        return -1;
    return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

int open(const char* path, int flags, ...) __attribute__((alias("open64")));

ssize_t write(int descriptor, const void* bytes, size_t count)
{
    return isFile(descriptor) && isFaulty() ? -1 : syscall(SYS_write, descriptor, bytes, count);
}

int fsync(int)
{
    return isFaulty() ? -1 : 0;
}

int fdatasync(int descriptor)
{
    return fsync(descriptor);
}

int posix_fallocate(int descriptor, off_t offset, off_t bytes)
{
    return isFaulty() ? errno : next(posix_fallocate, "posix_fallocate")(descriptor, offset, bytes);
}

int rename(const char* from, const char* to) noexcept
{
    return isFaulty() ? -1 : next(rename, "rename")(from, to);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept
{
    return isFaulty() ? -1 : next(linkat, "linkat")(fromFolder, from, toFolder, to, flags);
}

int unlink(const char* path) noexcept
{
    return isFaulty() ? -1 : next(unlink, "unlink")(path);
}

int mkdir(const char* path, mode_t mode) noexcept
{
    return access(path, F_OK) != 0 && isFaulty() ? -1 : next(mkdir, "mkdir")(path, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-identifier-naming,
// modernize-avoid-variadic-functions)
