#pragma once

#include "core/source/remote/calls.h"
#include "core/source/volume.h"

#include <list>
#include <map>
#include <mutex>

namespace casement {

using BufferPtr = std::shared_ptr<arrow::Buffer>;

/// Reads distant files in ranges, and keeps the latest. A lone read fetches little more than it asks for.
/// Reads that follow one another fetch ahead, in parallel, by as much as they have covered.
class RangeCache : public std::enable_shared_from_this<RangeCache> {
public:
    /// Called on any thread, also after the cache has gone.
    using Fetch = std::function<Result<BufferPtr>(int64_t offset, int64_t bytes)>;

    /// It must not outlive `progress`.
    static std::shared_ptr<RangeCache> make(const Progress& progress)
    {
        return std::make_shared<RangeCache>(progress);
    }
    explicit RangeCache(const Progress& progress) : m_progress(progress) {}

    FilePtr open(const FileFacts& file, Fetch fetch);
    Result<int64_t> read(const FileFacts& file, const Fetch& fetch, int64_t offset, std::span<char> out);
    void fetchAhead(const FileFacts& file, const Fetch& fetch, int64_t offset, int64_t end);
    /// The first that a read has met.
    Status failure() const;

private:
    using Key = std::pair<QString, int64_t>;
    struct Range {
        int64_t start = 0;
        int64_t end = 0;
        /// Where the reads that led here began.
        int64_t runStart = 0;
        std::shared_ptr<BufferPtr> bytes;
        Reply reply;
        std::list<Key>::iterator use;
        int64_t usedBytes = 0;
    };

    /// Starts on it if need be, for a read that goes on to `wantedEnd`.
    Range& rangeAt(const FileFacts& file, const Fetch& fetch, int64_t offset, int64_t wantedEnd);
    Range request(const FileFacts& file, const Fetch& fetch, int64_t offset, int64_t wantedEnd);

    const Progress& m_progress;
    mutable std::mutex m_mutex;
    std::map<Key, Range> m_ranges;
    /// The latest last.
    std::list<Key> m_uses;
    int64_t m_heldBytes = 0;
    Status m_failure;
};

} // namespace casement
