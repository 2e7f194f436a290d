#pragma once

#include "core/source/volume.h"
#include "core/table/table.h"

#include <QVariantMap>

namespace casement {

/// Something odd that a load met.
struct Problem {
    QString member;
    /// From 1, or 0 for a problem with a whole column.
    int64_t line = 0;
    /// The table's row, from 0, or -1 if the line did not become one.
    int64_t row = -1;
    QString reason;
    QString text;

    /// "line 7 of march.csv"
    QString place() const { return line > 0 ? phrase("line %1 of %2", line, member) : member; }
};

struct MemberReport {
    QString name;
    int64_t storedSize = 0;
    bool chosen = false;
    /// Why it is left out unless asked for, if it is.
    QString whyNot;
};

/// The account of a load: every line read was loaded, filtered out or set aside.
struct ImportReport {
    int64_t rowsLoaded = 0;
    int64_t rowsFiltered = 0;
    /// Titles, comments, footers, repeated headers and blank lines.
    int64_t rowsSetAside = 0;
    int64_t blankRows = 0;
    int64_t rowsRead() const { return rowsLoaded + rowsFiltered + rowsSetAside; }

    int64_t problemCount = 0;
    /// The first of them, in the order of the input.
    std::vector<Problem> problems;
    /// On the WHERE.
    QStringList notes;
    std::vector<MemberReport> members;
    /// Those that the chosen members are, or are in.
    FileList files;
    /// The options in effect, detected ones too. Of several members, the first's.
    QVariantMap options;
    /// Of the first workbook.
    QStringList sheets;
    /// For a load that maxRows cut short, about how many rows there are in all.
    int64_t estimatedRows = 0;
    /// The first lines of the first member.
    QString rawText;

    /// "12 rows read = 10 loaded + 0 filtered out + 2 set aside"
    QString account() const;
    Result<TablePtr> problemTable() const;
    /// Of the options, those that say how numbers and dates were written.
    QVariantMap notation() const;
    /// Adds the account and problems of rows that were put after `firstRow` others.
    void add(const ImportReport& more, int64_t firstRow);
};

struct Import {
    TablePtr table;
    std::shared_ptr<ImportReport> report;
};

} // namespace casement
