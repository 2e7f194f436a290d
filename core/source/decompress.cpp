#include "core/source/decompress.h"

#include <arrow/util/compression.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

namespace casement {
namespace {

Status badChecksum()
{
    return damaged(phrase("its checksum does not match"));
}

class InflateStream : public ByteStream {
public:
    InflateStream(StreamPtr source, uint32_t wrapper) : m_input(std::move(source)), m_wrapper(wrapper) {}

    Result<size_t> readSome(std::span<char> out) override
    {
        while (true) {
            if (!m_inMember) {
                ARROW_ASSIGN_OR_RAISE(m_inMember, startMember());
                if (!m_inMember)
                    return 0;
            }
            ARROW_ASSIGN_OR_RAISE(const size_t count, inflate(out));
            if (count > 0)
                return count;
        }
    }

private:
    Result<bool> startMember()
    {
        if (m_started && m_wrapper != ISAL_GZIP)
            return false;
        if (m_started) {
            ARROW_ASSIGN_OR_RAISE(const bool more, skipPadding());
            if (!more)
                return false;
        }
        // ISA-L is given each gzip header in one piece, at its longest.
        constexpr size_t longestHeader = size_t{72} << 10;
        ARROW_ASSIGN_OR_RAISE(const auto head, m_input.peek(m_wrapper == ISAL_GZIP ? longestHeader : 1));
        if (m_started && !head.starts_with('\x1f'))
            return damaged(phrase("other bytes follow the end of the gzip data"));
        isal_inflate_init(&m_state);
        m_state.crc_flag = m_wrapper;
        m_started = true;
        return true;
    }

    /// Tape and block devices pad a gzip with zeros. Tells whether anything else follows.
    Result<bool> skipPadding()
    {
        while (true) {
            ARROW_ASSIGN_OR_RAISE(const auto rest, m_input.peek());
            const size_t zeros = std::min(rest.find_first_not_of('\0'), rest.size());
            m_input.consume(zeros);
            if (rest.empty() || zeros < rest.size())
                return !rest.empty();
        }
    }

    Result<size_t> inflate(std::span<char> out)
    {
        ARROW_ASSIGN_OR_RAISE(const auto input, m_input.peek());
        const auto room = static_cast<uint32_t>(std::min<size_t>(out.size(), INT32_MAX));
        m_state.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(input.data()));
        m_state.avail_in = static_cast<uint32_t>(input.size());
        m_state.next_out = reinterpret_cast<uint8_t*>(out.data());
        m_state.avail_out = room;
        const int code = isal_inflate(&m_state);
        if (code == ISAL_INCORRECT_CHECKSUM)
            return badChecksum();
        if (code != ISAL_DECOMP_OK)
            return damaged(phrase("it cannot be inflated"));
        m_input.consume(input.size() - m_state.avail_in);
        m_inMember = m_state.block_state != ISAL_BLOCK_FINISH;
        const size_t count = room - m_state.avail_out;
        if (m_inMember && count == 0 && input.empty())
            return truncated();
        return count;
    }

    BufferedStream m_input;
    uint32_t m_wrapper;
    bool m_started = false;
    bool m_inMember = false;
    inflate_state m_state;
};

class CodecStream : public ByteStream {
public:
    CodecStream(StreamPtr source, arrow::Compression::type type) : m_input(std::move(source)), m_type(type) {}

    Result<size_t> readSome(std::span<char> out) override
    {
        while (true) {
            ARROW_ASSIGN_OR_RAISE(const auto input, m_input.peek());
            if (!m_decompressor || m_decompressor->IsFinished()) {
                if (input.empty())
                    return 0;
                ARROW_ASSIGN_OR_RAISE(const auto codec, arrow::util::Codec::Create(m_type));
                ARROW_ASSIGN_OR_RAISE(m_decompressor, codec->MakeDecompressor());
            }
            const auto step =
                m_decompressor->Decompress(std::ssize(input), reinterpret_cast<const uint8_t*>(input.data()),
                                           std::ssize(out), reinterpret_cast<uint8_t*>(out.data()));
            if (!step.ok())
                return damaged(messageOf(step.status()));
            m_input.consume(step->bytes_read);
            if (step->bytes_written > 0)
                return step->bytes_written;
            if (step->bytes_read == 0 && !m_decompressor->IsFinished())
                return truncated();
        }
    }

private:
    BufferedStream m_input;
    arrow::Compression::type m_type;
    std::shared_ptr<arrow::util::Decompressor> m_decompressor;
};

class VerifiedStream : public ByteStream {
public:
    VerifiedStream(StreamPtr source, uint64_t size, uint32_t crc)
        : m_source(std::move(source)), m_unread(size), m_wantedCrc(crc)
    {
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        ARROW_ASSIGN_OR_RAISE(const size_t count, m_source->readSome(out));
        if (count > m_unread || (count == 0 && (m_unread > 0 || m_crc != m_wantedCrc)))
            return badChecksum();
        m_unread -= count;
        m_crc = crc32_gzip_refl(m_crc, reinterpret_cast<const unsigned char*>(out.data()), count);
        return count;
    }

private:
    StreamPtr m_source;
    uint64_t m_unread;
    uint32_t m_wantedCrc;
    uint32_t m_crc = 0;
};

} // namespace

StreamPtr gzipStream(StreamPtr source)
{
    return std::make_unique<InflateStream>(std::move(source), ISAL_GZIP);
}

StreamPtr inflateStream(StreamPtr source)
{
    return std::make_unique<InflateStream>(std::move(source), ISAL_DEFLATE);
}

StreamPtr zstdStream(StreamPtr source)
{
    return std::make_unique<CodecStream>(std::move(source), arrow::Compression::ZSTD);
}

StreamPtr bzip2Stream(StreamPtr source)
{
    return std::make_unique<CodecStream>(std::move(source), arrow::Compression::BZ2);
}

StreamPtr verifiedStream(StreamPtr source, uint64_t size, uint32_t crc)
{
    return std::make_unique<VerifiedStream>(std::move(source), size, crc);
}

} // namespace casement
