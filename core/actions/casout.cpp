#include "core/actions/casout.h"

#include "core/actions/reference.h"

namespace casement::actions {

Parameter casOutParameter()
{
    using P = Parameter;
    static const Parameters fields{P::text("name", "The new table's name."),
                                   caslibParameter(),
                                   P::text("label", "Its description."),
                                   P::flag("replace", "Replace a table of that name."),
                                   P::flag("promote", "Keep it for later sessions."),
                                   P::count("replication", "Accepted from CAS scripts."),
                                   P::flag("compress", "Accepted from CAS scripts.")};
    return P::group("casOut", "The table to make.", fields);
}

CasOut::CasOut(const Call& call, QString name)
    : m_call(&call), m_out(call.arguments.group("casOut")),
      m_name(m_out.has("name") ? m_out.text("name") : std::move(name)),
      m_caslib(m_out.text("caslib").isEmpty() ? call.catalog.state()->active : m_out.text("caslib"))
{
}

Result<CasOut> CasOut::of(const Call& call, const QString& defaultName)
{
    CasOut out(call, defaultName);
    ARROW_RETURN_NOT_OK(out.placed({}, *call.catalog.state()));
    return out;
}

Result<TableEntry> CasOut::placed(TableEntry entry, const CatalogState& state) const
{
    const EntryPtr old = state.tableNamed(m_caslib, m_name);
    entry.id = old ? old->id : QString();
    entry.created = {};
    entry.caslib = m_caslib;
    entry.name = m_name;
    entry.promoted = m_out.flag("promote");
    if (m_out.has("label"))
        entry.label = m_out.text("label");
    if (old && !m_out.flag("replace"))
        return refuse("Caslib %1 already has a table %2. Choose another name, or set replace.", old->caslib,
                      old->name);
    if (old && old->promoted && !entry.promoted)
        return refuse("%1 is promoted, and would be lost at the end of this session. Set promote too, or "
                      "drop it first.",
                      old->name);
    ARROW_RETURN_NOT_OK(state.checkPlace(entry));
    return entry;
}

Result<Outcome> CasOut::put(const TableEntry& entry, const QStringList& notes, Origin origin) const
{
    Outcome outcome;
    const QString description = origin == Made ? phrase("Make %1", m_name) : phrase("Load %1", m_name);
    ARROW_RETURN_NOT_OK(
        m_call->catalog.change(description, m_call->progress, [&](CatalogState& state) -> Status {
            ARROW_ASSIGN_OR_RAISE(const TableEntry inPlace, placed(entry, state));
            ARROW_ASSIGN_OR_RAISE(outcome.entry, state.putTable(inPlace));
            if (origin == ReadFromFile)
                state.filed.insert(outcome.entry->revision);
            return Status::OK();
        }));
    outcome.notes = QStringList{describeSize(*outcome.entry)} + notes;
    return outcome;
}

Result<Outcome> deliver(const Call& call, const Result<TablePtr>& table, const QStringList& notes)
{
    ARROW_RETURN_NOT_OK(table);
    if (!call.arguments.has("casOut"))
        return Outcome{*table, notes};
    ARROW_ASSIGN_OR_RAISE(const CasOut out, CasOut::of(call));
    return out.put({.table = *table}, notes);
}

QString describeSize(const TableEntry& entry)
{
    if (entry.onServer)
        return phrase("%1.%2 is open in place. Its rows stay on the server.", entry.caslib, entry.name);
    return phrase("%1.%2 has %3 and %4.", entry.caslib, entry.name,
                  counted(entry.table->rowCount(), "%1 row", "%1 rows"),
                  counted(entry.table->columnCount(), "%1 column", "%1 columns"));
}

} // namespace casement::actions
