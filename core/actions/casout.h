#pragma once

#include "core/actions/action.h"

namespace casement::actions {

Parameter casOutParameter();

/// Where a call's casOut sends a new table.
class CasOut {
public:
    /// Fails before any work is done if the place is taken.
    static Result<CasOut> of(const Call& call, const QString& defaultName = {});

    enum Origin { Made, ReadFromFile };
    /// Takes from `entry` all but its place and identity.
    Result<Outcome> put(const TableEntry& entry, const QStringList& notes = {}, Origin origin = Made) const;

private:
    CasOut(const Call& call, QString name);
    Result<TableEntry> placed(TableEntry entry, const CatalogState& state) const;

    const Call* m_call;
    Arguments m_out;
    QString m_name;
    QString m_caslib;
};

/// The outcome of an analysis: a table in the catalog if the call has a casOut, and else a result to show.
Result<Outcome> deliver(const Call& call, const Result<TablePtr>& table, const QStringList& notes);

/// "casuser.big has 12 rows and 3 columns."
QString describeSize(const TableEntry& entry);

} // namespace casement::actions
