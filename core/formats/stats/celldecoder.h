#pragma once

#include "core/base/result.h"

#include <QStringDecoder>

namespace casement {

/// Turns the fixed-width cells of a statistics file into UTF-8. For one thread.
class CellDecoder {
public:
    /// For a file that names no encoding, a cell that is not UTF-8 is in SAS's usual one, windows-1252.
    explicit CellDecoder(const QString& encoding);

    /// Without the padding at its end. It lasts until the next call.
    Result<std::string_view> decode(std::string_view cell);
    /// For names and labels, in which a bad byte does no harm.
    QString label(std::string_view bytes);

private:
    QString m_encoding;
    QStringDecoder m_decoder;
    QByteArray m_decoded;
};

} // namespace casement
