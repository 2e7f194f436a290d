#include "core/actions/table/appendonserver.h"

#include "core/actions/filesource.h"
#include "core/actions/reference.h"
#include "core/database/appending.h"
#include "core/database/pushdown.h"
#include "core/database/reading.h"

namespace casement::actions {
namespace {

/// New rows may need a column to have another type here.
Result<EntryPtr> openedAgain(const EntryPtr& old, const Call& call)
{
    const db::ServerTable& before = *old->onServer;
    ARROW_ASSIGN_OR_RAISE(
        const db::ServerTable now,
        db::openInPlace(before.database, before.name, old->source.where, old->source.vars, call.progress));
    EntryPtr opened = old;
    if (std::ranges::equal(now.opening->columns, before.opening->columns, &db::SqlColumn::readsLike))
        return opened;
    TableEntry entry = *old;
    entry.table = now.shape();
    entry.onServer = std::make_shared<const db::ServerTable>(now);
    ARROW_RETURN_NOT_OK(
        call.catalog.change(phrase("Open %1 again", entry.name), call.progress,
                            [&](CatalogState& state) { return state.putTable(entry).Value(&opened); }));
    return opened;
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

    ARROW_ASSIGN_OR_RAISE(const db::ServerTable selected, passing->project(namesOf(source, "vars")));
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
    Progress pastCancelling;
    ARROW_RETURN_NOT_OK(call.catalog.change({}, pastCancelling, [&](CatalogState& state) {
        state.deliveredToServers[plan.target->id].insert(rows > 0 ? plan.source.deliveries : Deliveries());
        return Status::OK();
    }));
    return Outcome{.notes = {phrase("%1 to %2 in %3. That cannot be undone.",
                                    counted(rows, "%1 row was appended", "%1 rows were appended"),
                                    target.name, target.database->server())},
                   .entry = openedAgain(plan.target, call).ValueOr(plan.target),
                   .changedOnServer = call.catalog.state()->openedOn(*target.database, target.name)};
}

} // namespace casement::actions
