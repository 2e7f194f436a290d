#pragma once

#include "core/base/result.h"

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace casement {

int coreCount();

/// Runs `work` on `threads` threads at once, the caller's among them, and waits for all.
void runOnThreads(int threads, const std::function<void()>& work);

/// Calls `work` for 0 to `count` - 1 on several threads. An error stops the rest, and the one with the
/// lowest index is returned.
Status parallelFor(size_t count, const std::function<Status(size_t)>& work, int threads = coreCount());

/// The same for ranges that together cover 0 to `count`.
Status parallelRanges(size_t count, const std::function<Status(size_t begin, size_t end)>& work);

/// A T for each thread that asks, made on first use.
template <typename T>
class PerThread {
public:
    T& own()
    {
        const std::scoped_lock lock(m_mutex);
        return m_items[std::this_thread::get_id()];
    }

private:
    std::mutex m_mutex;
    std::map<std::thread::id, T> m_items;
};

/// Calls `make(index, item)` on all cores, and `use(item)` on the results one at a time, in order. Each
/// thread reuses one item.
template <typename Item, typename Make, typename Use>
Status parallelInOrder(size_t count, Make make, Use use)
{
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    std::condition_variable turnChanged;
    size_t turn = 0;
    Status failure;
    runOnThreads(static_cast<int>(std::min<size_t>(coreCount(), count)), [&] {
        Item item;
        for (size_t index = next++; index < count; index = next++) {
            const Status made = make(index, item);
            std::unique_lock lock(mutex);
            turnChanged.wait(lock, [&] { return turn == index; });
            if (failure.ok())
                failure = made.ok() ? use(item) : made;
            if (!failure.ok())
                next = count;
            ++turn;
            turnChanged.notify_all();
        }
    });
    return failure;
}

} // namespace casement
