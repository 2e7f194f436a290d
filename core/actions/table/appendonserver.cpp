#include "core/actions/table/appendonserver.h"

#include "core/actions/filesource.h"
#include "core/actions/reference.h"
#include "core/database/pushdown.h"
#include "core/database/writing.h"

namespace casement::actions {
namespace {

/// New rows may need a column to have another type here.
Result<EntryPtr> withSettledTypes(const EntryPtr& old, const Call& call)
{
    db::ServerTable table = *old->onServer;
    ARROW_RETURN_NOT_OK(table.database->read(call.progress, [&](db::Connection& connection) {
        return table.settleTypes(connection, table.from());
    }));
    const auto readsAlike = [](const db::SqlColumn& a, const db::SqlColumn& b) {
        return a.value == b.value && a.column.type == b.column.type && a.comparable == b.comparable;
    };
    EntryPtr settled = old;
    if (std::ranges::equal(table.columns, old->onServer->columns, readsAlike))
        return settled;
    TableEntry entry = *old;
    entry.table = table.shape();
    entry.onServer = std::make_shared<const db::ServerTable>(table);
    ARROW_RETURN_NOT_OK(
        call.catalog.change(phrase("Retype %1", entry.name), call.progress,
                            [&](CatalogState& state) { return state.putTable(entry).Value(&settled); }));
    return settled;
}

} // namespace

Result<db::ServerTablePtr> sourceOnSameServer(const CatalogState& state, const Call& call,
                                              const db::ServerTable& target)
{
    const Arguments source = call.arguments.group("source");
    for (const char* name : {"importOptions", "computedVarsProgram", "computedVars", "orderBy"}) {
        if (source.has(name))
            return nullptr;
    }
    db::ServerTablePtr whole;
    if (source.has("path")) {
        ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state.findCaslib(source.text("caslib")));
        if (!caslib.holdsTables() || caslib.database()->account() != target.database->account())
            return nullptr;
        QVariantMap unfiltered = source.values();
        unfiltered.remove("where");
        unfiltered.remove("vars");
        ARROW_ASSIGN_OR_RAISE(const TableEntry entry,
                              openInPlace(state, source.with(unfiltered), call.progress));
        whole = entry.onServer;
    } else {
        ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(state, source));
        whole = entry->onServer;
    }
    if (!whole || whole->database->account() != target.database->account())
        return nullptr;
    std::optional<db::ServerTable> passing;
    ARROW_RETURN_NOT_OK(
        within("where", db::filterOnServer(*whole, source.text("where"), call.progress).Value(&passing)));
    if (!passing)
        return nullptr;
    const QStringList vars = namesOf(source, "vars");
    ARROW_ASSIGN_OR_RAISE(const db::ServerTable selected, vars.isEmpty() ? *passing : passing->project(vars));
    return std::make_shared<const db::ServerTable>(selected);
}

Result<Outcome> appendOnServer(const AppendPlan& plan, const Call& call)
{
    const db::ServerTable& target = *plan.target->onServer;
    const auto extra = std::ranges::find(plan.matches, -1, &ColumnMatch::target);
    if (call.arguments.flag("addColumns") && extra != plan.matches.end())
        return refuse("Columns are not added to a table on a server, and %1 lacks %2.", plan.target->name,
                      extra->column.name);
    ARROW_ASSIGN_OR_RAISE(const int64_t rows,
                          plan.sourceOnServer ? db::appendRows(target, *plan.sourceOnServer, call.progress)
                                              : db::appendRows(target, *plan.source.table, call.progress));
    return Outcome{.notes = {phrase("%1 to %2 in %3. That cannot be undone.",
                                    counted(rows, "%1 row was appended", "%1 rows were appended"),
                                    target.name, target.database->server())},
                   .entry = withSettledTypes(plan.target, call).ValueOr(plan.target)};
}

} // namespace casement::actions
