#pragma once

#include "core/base/parameters.h"
#include "core/import/filetype.h"
#include "core/table/literal.h"

#include <QSet>

#include <optional>

namespace casement {

/// What the user set for one column through `vars`.
struct ColumnChoice {
    QString name;
    QString rename;
    std::optional<ColumnType> type;
    QString label;
    QString format;
    bool drop = false;

    const QString& nameInTable() const { return rename.isEmpty() ? name : rename; }
};

/// What the table that rows are appended to says about how to read them.
struct Precedent {
    /// Columns of delimited text that stay text, if they are there and `vars` gives them no type.
    QStringList textColumns;
    /// These settle only what the new rows leave open, and the mark only in text with this delimiter.
    std::optional<DateOrder> dateOrder;
    std::optional<char> decimalMark;
    std::optional<std::string> delimiter;
};

/// The importOptions of a load. What is left unset is detected, for each member by itself.
struct ImportOptions {
    QString fileType;
    QString archiveType;
    QStringList members;
    std::optional<bool> recurse;
    QString sheet;
    QString range;
    QString formatCatalog;
    bool contents = true;
    QStringList fileExtList;

    QString encoding;
    std::optional<std::string> delimiter;
    std::optional<bool> mergeDelimiters;
    /// For these three, 0 means that there is none.
    std::optional<char> quote;
    std::optional<char> escape;
    std::optional<char> comment;
    std::optional<int64_t> skipRows;
    std::optional<bool> getNames;
    std::optional<int64_t> headerRows;
    bool skipFooter = true;
    bool stripBlanks = true;

    bool allText = false;
    std::optional<char> decimalMark;
    std::optional<DateOrder> dateOrder;
    /// The locale's order, for dates that their column does not settle.
    std::optional<DateOrder> usualDateOrder;
    std::vector<std::string> missingValues;
    std::vector<ColumnChoice> vars;

    bool addRowId = false;
    bool showFile = false;
    bool showPath = false;
    bool showFullPath = false;

    int64_t guessingRows = 0;
    std::optional<int64_t> maxRows;
    std::optional<int64_t> maxErrs;
    int threads = 1;
    std::optional<size_t> blockSize;

    // These are given beside the importOptions.
    QString where;
    /// The columns to keep, in order. All if empty.
    QStringList keep;
    Precedent precedent;

    /// The options as the user gave them, with their declared spellings.
    QVariantMap given;

    /// The keys of the names that `keep` and the WHERE need. Empty for all.
    QSet<QString> neededColumns() const;
    /// Each file is to be one row.
    bool isMedia() const { return mediaTypeNames().contains(fileType); }

    static const Parameters& parameters();
    static Result<ImportOptions> from(const QVariantMap& given);
};

QString dateOrderName(DateOrder order);
/// The names that the delimiter option takes, and what they stand for.
const QList<std::pair<QString, QString>>& namedDelimiters();

} // namespace casement
