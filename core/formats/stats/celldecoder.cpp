#include "core/formats/stats/celldecoder.h"

#include "core/source/encoding.h"

#include <simdutf.h>

namespace casement {

CellDecoder::CellDecoder(const QString& encoding)
    : m_encoding(encoding), m_decoder(encoding.isEmpty() ? QString("windows-1252") : encoding)
{
}

Result<std::string_view> CellDecoder::decode(std::string_view cell)
{
    while (!cell.empty() && (cell.back() == ' ' || cell.back() == '\0'))
        cell.remove_suffix(1);
    if (std::ranges::all_of(cell, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
        return cell;
    if ((m_encoding.isEmpty() || m_encoding == utf8Encoding) &&
        simdutf::validate_utf8(cell.data(), cell.size()))
        return cell;
    // A character that the cell's width cut in half stays behind in the decoder, which is no error.
    m_decoder.resetState();
    m_decoded = QString(m_decoder.decode(cell)).toUtf8();
    if (m_decoder.hasError())
        return refuse("The text \"%1\" is not in %2. Set the encoding option.", excerpt(m_decoded),
                      m_decoder.name());
    return std::string_view(m_decoded);
}

QString CellDecoder::label(std::string_view bytes)
{
    return toQString(decode(bytes).ValueOr(bytes)).trimmed();
}

} // namespace casement
