#include "core/source/member.h"

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "core/source/bgzip.h"

#include <QFileInfo>
#include <QTimeZone>

#include <arrow/buffer.h>
#include <arrow/io/memory.h>

namespace casement {
namespace {

void readThrough(Member& member, const std::function<Result<FilePtr>()>& openFile)
{
    member.openFile = openFile;
    member.openStored = [openFile, size = member.storedSize]() -> Result<StreamPtr> {
        ARROW_ASSIGN_OR_RAISE(FilePtr file, openFile());
        return rangeStream(std::move(file), 0, size);
    };
}

} // namespace

Result<StreamPtr> Member::open(Progress& progress, Metering metering) const
{
    ARROW_ASSIGN_OR_RAISE(StreamPtr stream, openStored());
    stream = watchedStream(std::move(stream), progress, metering);
    for (const Decoder& decoder : decoders)
        stream = watchedStream(decoder(std::move(stream)), progress, Metering::Off);
    return stream;
}

Result<RangesPtr> Member::openRanges(Progress& progress) const
{
    // A distant file comes fastest as a stream, which is fetched ahead.
    if (!openFile || decoders.size() > 1 || (volume && volume->isDistant()))
        return nullptr;
    ARROW_ASSIGN_OR_RAISE(const FilePtr file, openFile());
    return decoders.empty() ? fileRanges(file, storedSize) : bgzipRanges(file, progress);
}

Result<uint64_t> Member::measure(uint64_t limit, Progress& progress) const
{
    if (size >= 0)
        return size;
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, open(progress));
    return stream->skip(limit + 1);
}

Result<FilePtr> Member::randomAccess(Progress& progress) const
{
    if (openFile && decoders.empty())
        return openFile();
    // Measuring first costs a second pass, but no memory for content that is past the limit.
    ARROW_ASSIGN_OR_RAISE(const uint64_t bytes, measure(limits::unpackedBytes, progress));
    if (bytes > limits::unpackedBytes)
        return refuse(
            "It is larger than the limit of %1 GB for such a file inside an archive. Unpack it first.",
            limits::unpackedBytes >> 30);
    ARROW_ASSIGN_OR_RAISE(const auto content, allocateBulk(bytes));
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, open(progress));
    ARROW_ASSIGN_OR_RAISE(const size_t count, stream->fill({content->mutable_data_as<char>(), bytes}));
    ARROW_ASSIGN_OR_RAISE(const uint64_t surplus, stream->skip(1));
    if (count + surplus != bytes)
        return damaged(phrase("it is not the size that it should be"));
    return std::make_shared<arrow::io::BufferReader>(content);
}

Status checkMemberCount(size_t count)
{
    if (count > limits::members)
        return refuse("There are more files than the limit of %1.", grouped(limits::members));
    return Status::OK();
}

Member Member::ofFile(const VolumePtr& volume, const FileFacts& file, const QString& name)
{
    Member member{.name = name,
                  .fullPath = file.path,
                  .storedSize = file.size,
                  .modified = file.modified,
                  .volume = volume};
    readThrough(member, [volume, file] { return volume->open(file); });
    return member;
}

Member Member::ofBytes(std::string bytes, const QString& name)
{
    Member member{name, name, std::ssize(bytes)};
    const FilePtr content =
        std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(std::move(bytes)));
    readThrough(member, [content] { return content; });
    return member;
}

} // namespace casement
