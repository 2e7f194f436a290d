#pragma once

#include "core/expr/filter.h"
#include "core/formats/typedfile.h"

namespace casement {

/// The columns of a load of typed files, and the way from each file's own to them.
class TypedSchema {
public:
    explicit TypedSchema(const ImportOptions& options) : m_options(options) {}

    /// Gives what the user should know of how it fits the files before it.
    QStringList addFile(const std::vector<Column>& columns);
    /// After the last file.
    Status settle();

    /// It has no rows.
    const Table& result() const { return *m_result; }
    /// Whether a file's column is kept, or read by the WHERE.
    bool isWanted(const QString& name) const;
    /// The result's columns, but for those that say where a row came from.
    Result<TablePtr> conform(const TablePtr& part) const;
    /// Tests that tell from a column's bounds that no row passes the WHERE.
    std::vector<expr::Filter> boundTestsFor(const Column& column) const;

private:
    const ColumnChoice* choiceFor(const QString& name) const;
    Result<TablePtr> applyVars(TablePtr table) const;

    const ImportOptions& m_options;
    /// Of all files.
    TablePtr m_union = Table::make({}, {});
    TablePtr m_result;
    QSet<QString> m_needed = m_options.neededColumns();
    QMultiHash<QString, QString> m_boundTests;
};

} // namespace casement
