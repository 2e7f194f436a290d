#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace casement {

enum class FileType { Delimited, Parquet, Arrow };

struct FileKind {
    /// None if there is no reader for it.
    std::optional<FileType> type;
    /// Such as "a Parquet file".
    QString description;
};

/// Tells a file by its first bytes. With a known encoding, zero bytes may be part of text.
FileKind kindOf(std::string_view head, bool encodingKnown);

/// By the names of the fileType option.
std::optional<FileType> fileTypeNamed(const QString& name);
QString describe(FileType type);

} // namespace casement
