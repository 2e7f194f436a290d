#include "core/source/bgzip.h"

#include "core/source/decompress.h"

#include <QtEndian>

#include <arrow/io/interfaces.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

namespace casement {
namespace {

using namespace std::string_view_literals;

// A member's header is this, but for the time and system in bytes 4 to 9, and then its size less one.
constexpr std::string_view headerStart = "\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0"sv;
constexpr size_t headerBytes = headerStart.size() + 2;
constexpr size_t trailerBytes = 8;
constexpr size_t largestMember = size_t{64} << 10;

/// Where a member starts.
struct Mark {
    int64_t stored;
    size_t content;
};

class BgzipRanges : public ByteRanges {
public:
    BgzipRanges(FilePtr file, std::vector<Mark> marks) : m_file(std::move(file)), m_marks(std::move(marks)) {}

    size_t size() const override { return m_marks.back().content; }

    Status read(size_t offset, std::span<char> out) const override
    {
        if (out.empty())
            return Status::OK();
        const auto first = std::ranges::upper_bound(m_marks, offset, {}, &Mark::content) - 1;
        const auto last = std::ranges::lower_bound(m_marks, offset + out.size(), {}, &Mark::content);
        const StreamPtr text = gzipStream(rangeStream(m_file, first->stored, last->stored - first->stored));
        ARROW_RETURN_NOT_OK(text->skip(offset - first->content));
        ARROW_ASSIGN_OR_RAISE(const size_t count, text->fill(out));
        // The rest of the last member is inflated too, for its checksum.
        return count == out.size() ? text->skip().status() : truncated();
    }

private:
    FilePtr m_file;
    /// The end of the file is the last.
    std::vector<Mark> m_marks;
};

void appendMember(std::string_view text, std::string& out)
{
    thread_local std::vector<uint8_t> workspace(ISAL_DEF_LVL2_DEFAULT);
    const size_t start = out.size();
    out.append(headerStart).resize(start + largestMember);
    isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 2;
    stream.level_buf = workspace.data();
    stream.level_buf_size = static_cast<uint32_t>(workspace.size());
    stream.gzip_flag = IGZIP_GZIP_NO_HDR;
    stream.end_of_stream = 1;
    stream.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(text.data()));
    stream.avail_in = static_cast<uint32_t>(text.size());
    stream.next_out = reinterpret_cast<uint8_t*>(out.data() + start + headerBytes);
    stream.avail_out = largestMember - headerBytes;
    // This cannot fail, as there is room to store the text as it is.
    isal_deflate_stateless(&stream);
    out.resize(start + headerBytes + stream.total_out);
    qToLittleEndian(static_cast<quint16>(out.size() - start - 1), out.data() + start + headerStart.size());
}

} // namespace

Result<RangesPtr> bgzipRanges(const FilePtr& file, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const int64_t size, file->GetSize());
    std::vector<Mark> marks{{0, 0}};
    // Each read takes the size of a member's content, with which it ends, and the header of the next.
    std::array<char, 4 + headerBytes> bytes{};
    const std::string_view header(bytes.data() + 4, headerBytes);
    ARROW_RETURN_NOT_OK(file->ReadAt(0, headerBytes, bytes.data() + 4));
    while (marks.back().stored < size) {
        ARROW_RETURN_NOT_OK(progress.check());
        const size_t stored = qFromLittleEndian<quint16>(header.data() + headerStart.size()) + size_t{1};
        const int64_t next = marks.back().stored + static_cast<int64_t>(stored);
        if (!header.starts_with(headerStart.substr(0, 4)) ||
            !header.substr(10).starts_with(headerStart.substr(10)) || stored < headerBytes + trailerBytes ||
            next > size)
            return nullptr;
        bytes.fill(0);
        ARROW_RETURN_NOT_OK(file->ReadAt(next - 4, std::ssize(bytes), bytes.data()));
        const size_t content = qFromLittleEndian<quint32>(bytes.data());
        // One that claims to be empty is never inflated, so it must be too short to hold anything.
        if (content > largestMember || (content == 0 && stored > headerBytes + trailerBytes + 2))
            return nullptr;
        marks.push_back({next, marks.back().content + content});
    }
    return std::make_shared<BgzipRanges>(file, std::move(marks));
}

void bgzipInPlace(std::string& bytes)
{
    constexpr size_t textEach = 0xff00;
    std::string packed;
    for (size_t at = 0; at < bytes.size(); at += textEach)
        appendMember(std::string_view(bytes).substr(at, textEach), packed);
    bytes.assign(packed);
}

std::string bgzipEnd()
{
    return std::string(headerStart).append("\x1b\0\x03\0"sv).append(trailerBytes, '\0');
}

} // namespace casement
