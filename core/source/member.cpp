#include "core/source/member.h"

#include "core/base/limits.h"

#include <QFileInfo>
#include <QTimeZone>

#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>

namespace casement {
namespace {

/// A file is read more than once in a load, and must be the same file throughout.
struct FileStamp {
    QString path;
    int64_t size;
    QDateTime modified;

    static FileStamp of(const QFileInfo& info)
    {
        return {info.absoluteFilePath(), info.size(), info.lastModified(QTimeZone::UTC)};
    }

    Status check() const
    {
        const FileStamp now = of(QFileInfo(path));
        if (now.size != size || now.modified != modified)
            return refuse("The file changed while it was being read. Load it again.");
        return Status::OK();
    }
};

class UnchangedStream : public ByteStream {
public:
    UnchangedStream(FilePtr file, FileStamp stamp)
        : m_source(rangeStream(std::move(file), 0, stamp.size)), m_stamp(std::move(stamp))
    {
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        Result<size_t> count = m_source->readSome(out);
        if (count.ValueOr(0) == 0)
            ARROW_RETURN_NOT_OK(m_stamp.check());
        return count;
    }

private:
    StreamPtr m_source;
    FileStamp m_stamp;
};

Result<FilePtr> openUnchanged(const FileStamp& stamp)
{
    ARROW_RETURN_NOT_OK(stamp.check());
    const auto file = arrow::io::ReadableFile::Open(stamp.path.toStdString());
    if (!file.ok())
        return refuse("The file cannot be opened. Check its permissions.");
    return *file;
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

Result<FilePtr> Member::randomAccess(Progress& progress) const
{
    if (openFile && decoders.empty())
        return openFile();
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, open(progress));
    ARROW_ASSIGN_OR_RAISE(std::string bytes, stream->readUpTo(limits::heldMemberBytes));
    if (bytes.size() == limits::heldMemberBytes)
        return refuse(
            "It is larger than the limit of 4 GB for such a file inside an archive. Unpack it first.");
    return std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(std::move(bytes)));
}

Member Member::ofFile(const QString& path, const QString& name)
{
    const FileStamp stamp = FileStamp::of(QFileInfo(path));
    Member member{name, stamp.path, stamp.size, stamp.modified};
    member.openFile = [stamp] { return openUnchanged(stamp); };
    member.openStored = [stamp]() -> Result<StreamPtr> {
        ARROW_ASSIGN_OR_RAISE(FilePtr file, openUnchanged(stamp));
        return std::make_unique<UnchangedStream>(std::move(file), stamp);
    };
    return member;
}

Member Member::ofBytes(std::string bytes, const QString& name)
{
    Member member{name, name, std::ssize(bytes)};
    FilePtr file = std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(std::move(bytes)));
    member.openFile = [file] { return file; };
    member.openStored = [file, size = member.storedSize] { return rangeStream(file, 0, size); };
    return member;
}

} // namespace casement
