#pragma once

#include "core/source/member.h"

namespace casement {

inline const QString utf8Encoding = "UTF-8";

/// The name by which QStringDecoder knows an encoding that the user named.
Result<QString> findEncoding(const QString& name);

/// The encoding that a byte-order mark at the start of `head` announces, or nothing.
QString announcedEncoding(std::string_view head);

/// Judges by the first 64 KB of lines that are not ASCII, looking no further than `searchedBytes`.
Result<QString> detectEncoding(const Member& member, uint64_t searchedBytes, Progress& progress);

/// The member's text as UTF-8. Text that is said to be UTF-8 already passes unchecked, for
/// checkUtf8() to look at on all cores.
Result<StreamPtr> openText(const Member& member, const QString& encoding, Progress& progress,
                           Metering metering);

/// Refuses `text`, which starts on `firstLine`, unless it is UTF-8.
Status checkUtf8(std::string_view text, int64_t firstLine);

/// Whether the error is that bytes do not fit the encoding.
bool isEncodingError(const Status& status);

} // namespace casement
