#include "core/source/remote/rangecache.h"

#include "core/base/parallel.h"

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>

#include <cstring>

namespace casement {
namespace {

/// A file's start is read several times, to tell what it holds.
constexpr int64_t firstRange = 128 << 10;
constexpr int64_t smallestRange = 16 << 10;
constexpr int64_t largestRange = 4 << 20;
constexpr int64_t shortestRun = 1 << 20;
constexpr int64_t furthestAhead = 32 << 20;

class CachedFile : public arrow::io::RandomAccessFile {
public:
    CachedFile(std::shared_ptr<RangeCache> cache, FileFacts file, RangeCache::Fetch fetch)
        : m_cache(std::move(cache)), m_file(std::move(file)), m_fetch(std::move(fetch))
    {
    }

    using RandomAccessFile::ReadAt;

    Result<int64_t> ReadAt(int64_t position, int64_t bytes, bool mayBeShort, void* out) override
    {
        if (position < 0 || bytes < 0 || (!mayBeShort && bytes > m_file.size - position))
            return truncated();
        return m_cache->read(m_file, m_fetch, position,
                             {static_cast<char*>(out), static_cast<size_t>(bytes)});
    }

    Result<BufferPtr> ReadAt(int64_t position, int64_t bytes, bool mayBeShort) override
    {
        ARROW_ASSIGN_OR_RAISE(const BufferPtr buffer, arrow::AllocateBuffer(std::max<int64_t>(
                                                          0, std::min(bytes, m_file.size - position))));
        ARROW_RETURN_NOT_OK(ReadAt(position, bytes, mayBeShort, buffer->mutable_data()));
        return buffer;
    }

    Result<int64_t> Read(int64_t bytes, void* out) override
    {
        return ReadAt(advance(bytes), bytes, true, out);
    }
    Result<BufferPtr> Read(int64_t bytes) override { return ReadAt(advance(bytes), bytes, true); }

    Status WillNeed(const std::vector<arrow::io::ReadRange>& ranges) override
    {
        for (const auto& [offset, length] : ranges) {
            // The rest follows as these are read.
            const int64_t end =
                std::min(m_file.size, offset + std::min(length, furthestAhead / std::ssize(ranges)));
            m_cache->fetchAhead(m_file, m_fetch, offset, end);
        }
        return Status::OK();
    }

    Status Seek(int64_t position) override
    {
        m_position = position;
        return Status::OK();
    }

    Result<int64_t> GetSize() override { return m_file.size; }
    Result<int64_t> Tell() const override { return m_position; }
    Status Close() override { return Status::OK(); }
    bool closed() const override { return false; }

private:
    int64_t advance(int64_t bytes)
    {
        return std::exchange(m_position, std::min(m_position + bytes, m_file.size));
    }

    std::shared_ptr<RangeCache> m_cache;
    FileFacts m_file;
    RangeCache::Fetch m_fetch;
    int64_t m_position = 0;
};

} // namespace

FilePtr RangeCache::open(const FileFacts& file, Fetch fetch)
{
    return std::make_shared<CachedFile>(shared_from_this(), file, std::move(fetch));
}

Result<int64_t> RangeCache::read(const FileFacts& file, const Fetch& fetch, int64_t offset,
                                 std::span<char> out)
{
    const int64_t end = offset + std::clamp<int64_t>(file.size - offset, 0, std::ssize(out));
    for (int64_t at = offset; at < end;) {
        const Range range = request(file, fetch, at, end);
        Status status = await(range.reply, m_progress);
        if (status.ok() && (*range.bytes)->size() != range.end - range.start)
            status = changedMeanwhile();
        if (!status.ok()) {
            const std::scoped_lock lock(m_mutex);
            m_failure = m_failure.ok() ? status : m_failure;
            return status;
        }
        const int64_t count = std::min(end, range.end) - at;
        std::memcpy(out.data() + (at - offset), (*range.bytes)->data() + (at - range.start), count);
        at += count;
    }
    return end - offset;
}

void RangeCache::fetchAhead(const FileFacts& file, const Fetch& fetch, int64_t offset, int64_t end)
{
    const std::scoped_lock lock(m_mutex);
    for (int64_t at = offset; at >= 0 && at < end;)
        at = rangeAt(file, fetch, at, end).end;
}

Status RangeCache::failure() const
{
    const std::scoped_lock lock(m_mutex);
    return m_failure;
}

RangeCache::Range RangeCache::request(const FileFacts& file, const Fetch& fetch, int64_t offset,
                                      int64_t wantedEnd)
{
    const std::scoped_lock lock(m_mutex);
    Range& first = rangeAt(file, fetch, offset, wantedEnd);
    first.usedBytes += std::min(wantedEnd, first.end) - offset;
    const Range range = first;
    // A stray read that lands in what was fetched ahead is no reason to fetch more.
    const int64_t run = 2 * range.usedBytes < range.end - range.start ? 0 : offset - range.runStart;
    const int64_t reach = std::min(
        {std::max(wantedEnd, run < shortestRun ? 0 : offset + run), offset + furthestAhead, file.size});
    for (int64_t at = range.end; at < reach;)
        at = rangeAt(file, fetch, at, reach).end;
    while (m_heldBytes > 2 * furthestAhead * coreCount()) {
        const auto oldest = m_ranges.extract(m_uses.front());
        m_heldBytes -= oldest.mapped().end - oldest.mapped().start;
        m_uses.pop_front();
    }
    return range;
}

RangeCache::Range& RangeCache::rangeAt(const FileFacts& file, const Fetch& fetch, int64_t offset,
                                       int64_t wantedEnd)
{
    const auto next = m_ranges.upper_bound({file.path, offset});
    Range* const before = next != m_ranges.begin() && std::prev(next)->first.first == file.path
                              ? &std::prev(next)->second
                              : nullptr;
    if (before && offset < before->end) {
        m_uses.splice(m_uses.end(), m_uses, before->use);
        return *before;
    }
    const int64_t runStart = before && before->end == offset ? before->runStart : offset;
    const int64_t size = std::clamp(std::max(wantedEnd - offset, offset - runStart),
                                    offset == 0 ? firstRange : smallestRange, largestRange);
    const int64_t end =
        std::min(offset + size,
                 next != m_ranges.end() && next->first.first == file.path ? next->second.start : file.size);
    const auto bytes = std::make_shared<BufferPtr>();
    Reply reply = startCall([fetch, offset, end, wanted = std::weak_ptr(bytes)] {
        const std::shared_ptr<BufferPtr> out = wanted.lock();
        return out ? fetch(offset, end - offset).Value(out.get()) : Status::OK();
    });
    m_heldBytes += end - offset;
    const auto use = m_uses.emplace(m_uses.end(), file.path, offset);
    return m_ranges.emplace_hint(next, *use, Range{offset, end, runStart, bytes, std::move(reply), use})
        ->second;
}

} // namespace casement
