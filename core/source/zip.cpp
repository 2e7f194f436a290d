#include "core/source/zip.h"

#include "core/base/bytereader.h"
#include "core/source/decompress.h"
#include "core/source/deflate64.h"

#include <QIODevice>

#include <arrow/io/interfaces.h>
#include <quazip.h>

namespace casement {
namespace {

/// Shows a file to QuaZip, which reads a few bytes at a time.
class FileDevice : public QIODevice {
public:
    FileDevice(FilePtr file, int64_t size) : m_file(std::move(file)), m_size(size) {}
    qint64 size() const override { return m_size; }

protected:
    qint64 readData(char* data, qint64 bytes) override
    {
        const qint64 at = pos();
        if (at < m_pageStart || at + bytes > m_pageStart + std::ssize(m_page)) {
            m_pageStart = at;
            m_page.resize(std::max<qint64>(bytes, 16'384));
            m_page.resize(m_file->ReadAt(at, std::ssize(m_page), m_page.data()).ValueOr(0));
        }
        return static_cast<qint64>(m_page.copy(data, bytes, at - m_pageStart));
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    FilePtr m_file;
    int64_t m_size;
    std::string m_page;
    int64_t m_pageStart = 0;
};

Status badDirectory()
{
    return refuse(
        "The zip is truncated or damaged: its directory cannot be read. Copy or download it again.");
}

/// QuaZip tells where a member lies only by opening it, which it refuses for Deflate64 and zstd. So the
/// offset is read from the member's entry in the directory (APPNOTE 4.3.12 and 4.5.3).
int64_t localHeaderOffset(const ByteReader& entry, const ByteReader& extra)
{
    const auto overflowed = [&](size_t at) { return entry.u32(at) == UINT32_MAX; };
    if (!overflowed(42))
        return entry.u32(42);
    for (size_t at = 0; at < extra.size(); at += 4 + extra.u16(at + 2)) {
        if (extra.u16(at) == 1)
            return extra.number<qint64>(at + 4 + (overflowed(24) ? 8 : 0) + (overflowed(20) ? 8 : 0));
    }
    return -1;
}

Result<StreamPtr> openData(const FilePtr& file, int64_t headerOffset, int64_t size)
{
    constexpr int64_t fixedSize = 30;
    QByteArray header(fixedSize, '\0');
    if (!file->ReadAt(headerOffset, fixedSize, header.data()).ok() || !header.startsWith("PK\3\4"))
        return damaged(phrase("the member is not where the zip's directory says"));
    const ByteReader lengths(header);
    const int64_t start = headerOffset + fixedSize + lengths.u16(26) + lengths.u16(28);
    return rangeStream(file, start, size);
}

Status addDecoders(const QuaZipFileInfo64& info, Member& member)
{
    if (info.isEncrypted())
        return refuse("It is encrypted. Unpack the zip with its password, then open the files.");
    switch (info.method) {
    case 0: break;
    case 8: member.decoders.emplace_back(inflateStream); break;
    case 9: member.decoders.emplace_back(deflate64Stream); break;
    case 12: member.decoders.emplace_back(bzip2Stream); break;
    case 93: member.decoders.emplace_back(zstdStream); break;
    default: return refuse("It is compressed with zip method %1, which Casement does not read.", info.method);
    }
    member.decoders.emplace_back([size = info.uncompressedSize, crc = info.crc](StreamPtr source) {
        return verifiedStream(std::move(source), size, crc);
    });
    return Status::OK();
}

} // namespace

Result<std::vector<Member>> listZip(const FilePtr& file, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const int64_t fileSize, file->GetSize());
    FileDevice device(file, fileSize);
    device.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    QuaZip zip(&device);
    // QuaZip reads zeros past the end, so it would not notice a cut in the last record.
    constexpr int64_t endRecordBytes = 22;
    device.seek(std::max<int64_t>(0, fileSize - endRecordBytes + 1));
    if (device.readAll().contains("PK\5\6") || !zip.open(QuaZip::mdUnzip))
        return badDirectory();

    ARROW_RETURN_NOT_OK(checkMemberCount(std::max(0, zip.getEntriesCount())));
    std::vector<Member> members;
    for (bool more = zip.getEntriesCount() > 0 && zip.goToFirstFile(); more; more = zip.goToNextFile()) {
        ARROW_RETURN_NOT_OK(progress.check());
        QuaZipFileInfo64 info;
        if (!zip.getCurrentFileInfo(&info) || std::cmp_greater(info.compressedSize, fileSize))
            return badDirectory();
        info.name.replace(u'\\', u'/');
        if (info.name.endsWith(u'/') || info.isSymbolicLink())
            continue;
        device.seek(static_cast<qint64>(unzGetOffset64(zip.getUnzFile())));
        const int64_t offset = localHeaderOffset(ByteReader(device.read(46)), ByteReader(info.extra));

        Member member{info.name,
                      {},
                      static_cast<int64_t>(info.compressedSize),
                      info.dateTime,
                      static_cast<int64_t>(info.uncompressedSize)};
        // A member that cannot be read fails only a load that wants it.
        const Status readable = addDecoders(info, member);
        member.openStored = [file, offset, readable, size = member.storedSize]() -> Result<StreamPtr> {
            ARROW_RETURN_NOT_OK(readable);
            return openData(file, offset, size);
        };
        members.push_back(std::move(member));
    }
    if (zip.getZipError() != UNZ_OK)
        return badDirectory();
    return members;
}

} // namespace casement
