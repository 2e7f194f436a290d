#include "core/source/stream.h"

#include <arrow/io/interfaces.h>

#include <cstring>

namespace casement {
namespace {

constexpr size_t largestRead = size_t{128} << 10;

class RangeStream : public ByteStream {
public:
    RangeStream(FilePtr file, int64_t offset, int64_t size)
        : m_file(std::move(file)), m_offset(offset), m_end(offset + size)
    {
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        const int64_t wanted = std::min<int64_t>(std::ssize(out), m_end - m_offset);
        if (wanted == 0)
            return 0;
        ARROW_ASSIGN_OR_RAISE(const int64_t count, m_file->ReadAt(m_offset, wanted, out.data()));
        if (count == 0)
            return truncated();
        m_offset += count;
        return count;
    }

private:
    FilePtr m_file;
    int64_t m_offset;
    int64_t m_end;
};

class FileRanges : public ByteRanges {
public:
    FileRanges(FilePtr file, size_t size) : m_file(std::move(file)), m_size(size) {}

    size_t size() const override { return m_size; }

    Status read(size_t offset, std::span<char> out) const override
    {
        return RangeStream(m_file, static_cast<int64_t>(offset), std::ssize(out)).fill(out).status();
    }

private:
    FilePtr m_file;
    size_t m_size;
};

class WatchedStream : public ByteStream {
public:
    WatchedStream(StreamPtr source, Progress& progress, Metering metering)
        : m_source(std::move(source)), m_progress(progress), m_metering(metering)
    {
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        ARROW_RETURN_NOT_OK(m_progress.check());
        ARROW_ASSIGN_OR_RAISE(const size_t count, m_source->readSome(out));
        if (m_metering == Metering::On)
            m_progress.advance(static_cast<int64_t>(count));
        return count;
    }

private:
    StreamPtr m_source;
    Progress& m_progress;
    Metering m_metering;
};

} // namespace

Result<size_t> ByteStream::fill(std::span<char> out)
{
    size_t filled = 0;
    while (filled < out.size()) {
        ARROW_ASSIGN_OR_RAISE(const size_t count, readSome(out.subspan(filled)));
        if (count == 0)
            break;
        filled += count;
    }
    return filled;
}

Result<std::string> ByteStream::readUpTo(size_t bytes)
{
    std::string text;
    while (text.size() < bytes) {
        const size_t start = text.size();
        const size_t wanted = std::min(bytes - start, std::max(start, largestRead));
        text.resize(start + wanted);
        ARROW_ASSIGN_OR_RAISE(const size_t count, fill({text.data() + start, wanted}));
        text.resize(start + count);
        if (count < wanted)
            break;
    }
    return text;
}

Result<uint64_t> ByteStream::skip(uint64_t bytes)
{
    Scratch<char> sink;
    uint64_t skipped = 0;
    while (skipped < bytes) {
        const size_t wanted = std::min<uint64_t>(bytes - skipped, largestRead);
        ARROW_ASSIGN_OR_RAISE(const size_t count, readSome({sink.reserve(wanted), wanted}));
        if (count == 0)
            break;
        skipped += count;
    }
    return skipped;
}

Result<std::string_view> BufferedStream::peek(size_t atLeast)
{
    if (m_end - m_begin < atLeast && !m_ended) {
        m_end -= m_begin;
        if (m_end > 0)
            std::memmove(m_buffer.data(), m_buffer.data() + m_begin, m_end);
        m_begin = 0;
        // Reads start small, since many streams are opened only for a look at their first bytes.
        const size_t wanted = std::max(atLeast, m_nextRead);
        m_nextRead = std::min(m_nextRead * 4, largestRead);
        ARROW_ASSIGN_OR_RAISE(const size_t count,
                              m_source->fill({m_buffer.reserve(m_end + wanted, m_end) + m_end, wanted}));
        m_end += count;
        m_ended = count < wanted;
    }
    return std::string_view(m_buffer.data() + m_begin, m_end - m_begin);
}

StreamPtr rangeStream(FilePtr file, int64_t offset, int64_t size)
{
    return std::make_unique<RangeStream>(std::move(file), offset, size);
}

RangesPtr fileRanges(FilePtr file, int64_t size)
{
    return std::make_shared<FileRanges>(std::move(file), size);
}

StreamPtr watchedStream(StreamPtr source, Progress& progress, Metering metering)
{
    return std::make_unique<WatchedStream>(std::move(source), progress, metering);
}

Status truncated()
{
    return refuse("The data is truncated: it ends before it should. Copy or download it again.");
}

Status changedMeanwhile()
{
    return refuse("The file changed while it was being read. Load it again.");
}

Status damaged(const QString& detail)
{
    return refuse("The data is damaged: %1.", detail);
}

} // namespace casement
