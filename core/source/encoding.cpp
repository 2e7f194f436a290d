#include "core/source/encoding.h"

#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/base/textsearch.h"

#include <QStringDecoder>

#include <simdutf.h>
#include <uchardet.h>

namespace casement {
namespace {

Status misfit(int64_t line, const QString& encoding)
{
    const QString message = phrase(
        "The bytes on line %1 are not %2 text. Set the encoding option to the file's own.", line, encoding);
    return Status::SerializationError(message.toStdString());
}

class DecodedStream : public ByteStream {
public:
    DecodedStream(StreamPtr source, const QString& encoding)
        : m_input(std::move(source)), m_encoding(encoding),
          m_decoder(encoding, QStringDecoder::Flag::ConvertInitialBom)
    {
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        while (m_decoded.empty()) {
            ARROW_RETURN_NOT_OK(m_failure);
            if (m_ended)
                return 0;
            ARROW_RETURN_NOT_OK(decodeMore());
        }
        const size_t count = m_decoded.copy(out.data(), out.size());
        m_decoded.remove_prefix(count);
        return count;
    }

private:
    Status decodeMore()
    {
        ARROW_ASSIGN_OR_RAISE(const auto input, m_input.peek());
        m_input.consume(input.size());
        m_ended = input.empty();
        char16_t* const wide = m_wide.reserve(m_decoder.requiredSpace(std::ssize(input)) + 8, m_heldUnits);
        const char16_t* const end = m_ended ? m_decoder.finalize(wide + m_heldUnits, 8).next
                                            : m_decoder.appendToBuffer(wide + m_heldUnits, input);
        std::u16string_view text(wide, end);
        // A surrogate pair or a CRLF that the read cut in two waits for its other half.
        m_heldUnits =
            !m_ended && !text.empty() && (QChar::isHighSurrogate(text.back()) || text.back() == u'\r') ? 1
                                                                                                       : 0;
        text.remove_suffix(m_heldUnits);

        const size_t faultAt =
            m_decoder.hasError() ? std::min(text.find_first_of(u"\ufffd\x1a"), text.size()) : text.size();
        const size_t valid = simdutf::validate_utf16_with_errors(text.data(), faultAt).count;
        char* const bytes = m_bytes.reserve(3 * valid + 1);
        m_decoded = {bytes, simdutf::convert_valid_utf16_to_utf8(text.data(), valid, bytes)};
        m_line += countLineEnds(m_decoded);
        // The text before a fault is delivered first, since a load may stop short of it.
        if (m_decoder.hasError() || valid < text.size())
            m_failure = misfit(m_line, m_encoding);
        wide[0] = m_heldUnits > 0 ? end[-1] : u'\0';
        return Status::OK();
    }

    BufferedStream m_input;
    QString m_encoding;
    QStringDecoder m_decoder;
    Scratch<char16_t> m_wide;
    size_t m_heldUnits = 0;
    Scratch<char> m_bytes;
    std::string_view m_decoded;
    int64_t m_line = 1;
    bool m_ended = false;
    Status m_failure;
};

Result<std::string> linesBeyondAscii(StreamPtr stream, uint64_t searchedBytes)
{
    constexpr size_t wanted = size_t{64} << 10;
    BufferedStream input(std::move(stream));
    std::string lines;
    // No load gets past a line that is too long, so the search need not either.
    size_t lineBytes = 0;
    for (uint64_t searched = 0;
         lines.size() < wanted && searched < searchedBytes && lineBytes <= limits::rowBytes;) {
        ARROW_ASSIGN_OR_RAISE(std::string_view text, input.peek(2 * wanted));
        if (text.empty())
            break;
        const size_t odd = simdutf::validate_ascii_with_errors(text.data(), text.size()).count;
        const size_t lineStart = text.substr(0, odd).find_last_of("\r\n") + 1;
        size_t passed = std::max(lineStart, odd - std::min(odd, wanted));
        if (passed == 0 && odd == text.size())
            passed = odd;
        if (passed == 0) {
            const size_t lineEnd = text.find_first_of("\r\n", odd);
            passed = lineEnd != text.npos       ? lineEnd + 1
                     : text.size() < 2 * wanted ? text.size()
                                                : simdutf::trim_partial_utf8(text.data(), text.size());
            lines.append(text.substr(0, passed));
        }
        lineBytes = lineStart > 0 ? 0 : lineBytes + passed;
        input.consume(passed);
        searched += passed;
    }
    return lines;
}

} // namespace

Result<QString> findEncoding(const QString& name)
{
    // SAS has its own names for the Windows code pages.
    const QString standard = sameName(name, u"wlatin1")   ? "windows-1252"
                             : sameName(name, u"wlatin2") ? "windows-1250"
                                                          : name;
    const QStringDecoder decoder(standard);
    if (!decoder.isValid())
        return refuse("Unknown encoding %1.%2", excerpt(name),
                      suggestion(name, QStringDecoder::availableCodecs()));
    return decoder.name() == utf8Encoding ? utf8Encoding : standard;
}

QString announcedEncoding(std::string_view head)
{
    const auto encoding = QStringDecoder::encodingForData(head);
    return encoding ? QStringDecoder::nameForEncoding(*encoding) : QString();
}

Result<QString> detectEncoding(const Member& member, uint64_t searchedBytes, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(StreamPtr stream, member.open(progress));
    ARROW_ASSIGN_OR_RAISE(const std::string lines, linesBeyondAscii(std::move(stream), searchedBytes));
    if (simdutf::validate_utf8(lines.data(), lines.size()))
        return utf8Encoding;
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    // A table repeats its words, which can leave uchardet undecided about a long sample and not a shorter
    // one.
    QString verdict;
    for (size_t size = lines.size(); verdict.isEmpty() && size >= std::min<size_t>(256, lines.size());
         size /= 2) {
        uchardet_reset(detector.get());
        uchardet_handle_data(detector.get(), lines.data(), size);
        uchardet_data_end(detector.get());
        verdict = uchardet_get_charset(detector.get());
    }
    // With no verdict, reading as UTF-8 names the first line that does not fit.
    return verdict.isEmpty() ? utf8Encoding : findEncoding(verdict).ValueOr(utf8Encoding);
}

Result<StreamPtr> openText(const Member& member, const QString& encoding, Progress& progress,
                           Metering metering)
{
    ARROW_ASSIGN_OR_RAISE(StreamPtr stream, member.open(progress, metering));
    if (encoding == utf8Encoding)
        return stream;
    return std::make_unique<DecodedStream>(std::move(stream), encoding);
}

Status checkUtf8(std::string_view text, int64_t firstLine)
{
    const simdutf::result result = simdutf::validate_utf8_with_errors(text.data(), text.size());
    if (result.error == simdutf::SUCCESS)
        return Status::OK();
    return misfit(firstLine + countLineEnds(text.substr(0, result.count)), utf8Encoding);
}

bool isEncodingError(const Status& status)
{
    return status.IsSerializationError();
}

} // namespace casement
