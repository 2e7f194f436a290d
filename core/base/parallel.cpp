#include "core/base/parallel.h"

#include <QThread>

#include <atomic>
#include <mutex>
#include <thread>

namespace casement {

int coreCount()
{
    static const int count = QThread::idealThreadCount();
    return count;
}

void runOnThreads(int threads, const std::function<void()>& work)
{
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads; ++i)
        helpers.emplace_back(work);
    work();
}

Status parallelFor(size_t count, const std::function<Status(size_t)>& work, int threads)
{
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    size_t failedIndex = count;
    Status failure;
    runOnThreads(static_cast<int>(std::min<size_t>(threads, count)), [&] {
        for (size_t index = next++; index < count; index = next++) {
            Status status = work(index);
            if (status.ok())
                continue;
            next = count;
            const std::scoped_lock lock(mutex);
            if (index < failedIndex) {
                failedIndex = index;
                failure = std::move(status);
            }
        }
    });
    return failure;
}

Status parallelRanges(size_t count, const std::function<Status(size_t, size_t)>& work)
{
    constexpr size_t each = size_t{1} << 17;
    return parallelFor((count + each - 1) / each,
                       [&](size_t index) { return work(index * each, std::min(count, (index + 1) * each)); });
}

} // namespace casement
