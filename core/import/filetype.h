#pragma once

#include <QStringList>

#include <optional>
#include <string_view>

namespace casement {

enum class FileType { Delimited, Xlsx, Xls, Parquet, Orc, Arrow, Sas, Xpt, Stata, Spss, Jmp };

/// Files of one family can form one table.
enum class FileFamily { Text, Workbook, Typed };
FileFamily familyOf(FileType type);

struct FileKind {
    /// None if there is no reader for it.
    std::optional<FileType> type;
    /// Such as "a Parquet file".
    QString description;
    /// What to do about a file that is not read.
    QString advice;
};

/// Tells a file by its first bytes, or where a type has no mark, by its name too. With a known encoding, zero
/// bytes may be part of text.
FileKind kindOf(std::string_view head, const QString& name, bool encodingKnown);
bool isSasCatalog(std::string_view head);

/// The values of the fileType option.
QStringList fileTypeNames();
/// Those among them that load each file as a row.
const QStringList& mediaTypeNames();
/// Empty for a name that leaves the type to the content.
std::vector<FileType> fileTypesNamed(const QString& name);
QString nameOf(FileType type);
QString describe(FileType type);

} // namespace casement
