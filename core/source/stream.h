#pragma once

#include "core/base/progress.h"
#include "core/base/scratch.h"

#include <arrow/io/type_fwd.h>

#include <span>
#include <string_view>

namespace casement {

/// Bytes read once from start to end, by one thread at a time.
class ByteStream {
public:
    virtual ~ByteStream() = default;

    /// Reads at least one byte into `out`, which is not empty, or none at the end.
    virtual Result<size_t> readSome(std::span<char> out) = 0;

    /// Reads less than all of `out` only at the end.
    Result<size_t> fill(std::span<char> out);
    Result<std::string> readUpTo(size_t bytes);
    /// Discards up to `bytes`, and tells how many there were.
    Result<uint64_t> skip(uint64_t bytes = UINT64_MAX);
};
using StreamPtr = std::unique_ptr<ByteStream>;
using FilePtr = std::shared_ptr<arrow::io::RandomAccessFile>;

/// Bytes of a known size, any stretch of which any thread can read.
class ByteRanges {
public:
    virtual ~ByteRanges() = default;
    virtual size_t size() const = 0;
    virtual Status read(size_t offset, std::span<char> out) const = 0;
};

using RangesPtr = std::shared_ptr<const ByteRanges>;

/// Lets a decoder look at its input in place.
class BufferedStream {
public:
    explicit BufferedStream(StreamPtr source) : m_source(std::move(source)) {}

    /// The unread bytes at hand: fewer than `atLeast` only at the end.
    Result<std::string_view> peek(size_t atLeast = 1);
    void consume(size_t bytes) { m_begin += bytes; }

private:
    StreamPtr m_source;
    Scratch<char> m_buffer;
    size_t m_begin = 0;
    size_t m_end = 0;
    size_t m_nextRead = 4096;
    bool m_ended = false;
};

/// A stretch of a file, which must not get shorter meanwhile.
StreamPtr rangeStream(FilePtr file, int64_t offset, int64_t size);

RangesPtr fileRanges(FilePtr file, int64_t size);

enum class Metering { Off, On };

/// Fails once `progress` is cancelled and, with metering, advances it by the bytes read.
StreamPtr watchedStream(StreamPtr source, Progress& progress, Metering metering);

Status truncated();
Status changedMeanwhile();
Status damaged(const QString& detail);

} // namespace casement
