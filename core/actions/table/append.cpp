#include "core/actions/table/append.h"

#include "core/actions/casout.h"
#include "core/actions/changetable.h"
#include "core/actions/definitions.h"
#include "core/actions/filesource.h"
#include "core/actions/reference.h"
#include "core/actions/table/appendonserver.h"
#include "core/database/appending.h"
#include "core/database/pushdown.h"

namespace casement::actions {
namespace {

Precedent precedentOf(const TableEntry& target)
{
    const ImportOptions first = ImportOptions::from(target.notation).ValueOr(ImportOptions());
    Precedent precedent{
        .dateOrder = first.dateOrder, .decimalMark = first.decimalMark, .delimiter = first.delimiter};
    // Codes such as 00123 made these columns text, and a delivery that has none must not change that.
    const Table& table = *target.table;
    for (int column = 0; column < table.columnCount(); ++column) {
        if (table.column(column).type == ColumnType::Varchar &&
            (table.rowCount() == 0 || !table.isAllMissing(column)))
            precedent.textColumns.append(table.column(column).name);
    }
    return precedent;
}

Status readRows(const CatalogState& state, const Call& call, AppendPlan& plan)
{
    const Arguments source = call.arguments.group("source");
    if (source.has("path")) {
        for (const char* name : {"name", "computedVarsProgram", "computedVars", "orderBy", "groupBy"}) {
            if (source.has(name))
                return refuse("source: %1 is for a table, and cannot go with path.", name);
        }
        ARROW_ASSIGN_OR_RAISE(plan.source,
                              readSource(state, source, call.progress, precedentOf(*plan.target)));
        plan.rowsRead = plan.source.report->rowsLoaded + plan.source.report->rowsFiltered;
        plan.notes = loadNotes(*plan.source.report);
        return Status::OK();
    }
    ARROW_ASSIGN_OR_RAISE(const Referenced table, openTable(state, source, call.progress));
    plan.source = {.deliveries = table.entry->deliveries};
    if (plan.source.deliveries.isEmpty())
        plan.source.deliveries.insert(table.entry->revision, table.entry->name);
    plan.rowsRead = table.entry->table->rowCount();
    plan.notes = table.notes;
    return table.view.toTable(call.progress).Value(&plan.source.table);
}

/// Leaves the plan as it is if the source is on this computer.
Status readSample(const CatalogState& state, const Call& call, AppendPlan& plan)
{
    const Arguments source = call.arguments.group("source");
    if (plan.sourceOnServer) {
        plan.isSample = true;
        return plan.sourceOnServer->count(call.progress).Value(&plan.rowsPassing);
    }
    if (source.has("path")) {
        ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state.findCaslib(source.text("caslib")));
        if (caslib.isLocal())
            return Status::OK();
        plan.isSample = true;
        ARROW_ASSIGN_OR_RAISE(const Import first,
                              previewSource(state, source, call.progress, precedentOf(*plan.target)));
        plan.source = {.table = first.table, .report = first.report};
        return Status::OK();
    }
    ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(state, source));
    if (!entry->onServer)
        return Status::OK();
    plan.isSample = true;
    plan.source.table = entry->table;
    ARROW_ASSIGN_OR_RAISE(const std::optional<db::ServerTable> passing,
                          db::filterOnServer(*entry->onServer, source.text("where"), call.progress));
    return passing ? passing->count(call.progress).Value(&plan.rowsPassing) : Status::OK();
}

void match(const CatalogState& state, AppendPlan& plan)
{
    plan.matches = plan.target->onServer ? db::matchColumns(*plan.target->onServer, *plan.source.table)
                                         : matchColumns(*plan.target->table, *plan.source.table);
    const Deliveries delivered =
        plan.target->onServer ? state.deliveredToServers[plan.target->id] : plan.target->deliveries;
    plan.repeated.clear();
    for (const auto& [fingerprint, name] : plan.source.deliveries.asKeyValueRange()) {
        if (delivered.contains(fingerprint))
            plan.repeated.append(name);
    }
    plan.repeated.sort();
}

Result<TableEntry> appended(AppendPlan& plan, const Call& call)
{
    std::vector<ColumnMatch> matches = plan.matches;
    if (!call.arguments.flag("addColumns"))
        std::erase_if(matches, [](const ColumnMatch& match) { return match.target < 0; });
    if (std::ranges::all_of(matches, [](const ColumnMatch& match) { return match.source < 0; }))
        return refuse("The source has none of the columns of %1.", plan.target->name);
    // A problem of the source, such as dates that stayed text, is the likely cause of a conflict.
    if (const Status status = checkMatches(matches); !status.ok())
        return refuse("%1", (QStringList{messageOf(status)} + plan.notes).join(u' '));
    TableEntry entry = *plan.target;
    ARROW_ASSIGN_OR_RAISE(entry.table, stack(*entry.table, *plan.source.table, matches, call.progress));
    if (plan.source.table->rowCount() > 0)
        entry.deliveries.insert(plan.source.deliveries);
    if (plan.source.report) {
        auto report =
            entry.report ? std::make_shared<ImportReport>(*entry.report) : std::make_shared<ImportReport>();
        report->add(*plan.source.report, plan.target->table->rowCount());
        entry.report = std::move(report);
    }
    return entry;
}

QStringList notesOn(const AppendPlan& plan, const Call& call)
{
    QStringList leftOut;
    QStringList lacking;
    for (const ColumnMatch& match : plan.matches) {
        if (match.target < 0 && !call.arguments.flag("addColumns"))
            leftOut.append(match.column.name);
        if (match.source < 0)
            lacking.append(match.column.name);
    }
    QStringList notes;
    if (!plan.repeated.isEmpty())
        notes.append(phrase("It already had rows from %1.", plan.repeated.join(", ")));
    if (!leftOut.isEmpty())
        notes.append(phrase(plan.target->onServer
                                ? "Left out, as the target lacks them: %1."
                                : "Left out, as the target lacks them: %1. addColumns adds them.",
                            leftOut.join(", ")));
    if (!lacking.isEmpty())
        notes.append(phrase(plan.target->onServer
                                ? "Left to the server's defaults, as the source lacks them: %1."
                                : "Missing in the new rows, as the source lacks them: %1.",
                            lacking.join(", ")));
    return notes + plan.notes;
}

Result<Outcome> appendHere(AppendPlan& plan, const Call& call)
{
    const auto revise = [&](const CatalogState& state, QStringList&) -> Result<TableEntry> {
        // The target may have changed while the source was read.
        ARROW_ASSIGN_OR_RAISE(plan.target, state.findTable(plan.target->caslib, plan.target->name));
        match(state, plan);
        return appended(plan, call);
    };
    ARROW_ASSIGN_OR_RAISE(Outcome outcome,
                          changeTable(call, phrase("Append to %1", plan.target->name), revise));
    outcome.notes = {
        counted(plan.source.table->rowCount(), "%1 row was appended.", "%1 rows were appended.") + u' ' +
        describeSize(*outcome.entry)};
    return outcome;
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(AppendPlan plan, planAppend(*call.catalog.state(), call));
    ARROW_ASSIGN_OR_RAISE(Outcome outcome,
                          plan.target->onServer ? appendOnServer(plan, call) : appendHere(plan, call));
    outcome.notes += notesOn(plan, call);
    return outcome;
}

} // namespace

Result<AppendPlan> planAppend(const CatalogState& state, const Call& call, Reading reading)
{
    AppendPlan plan;
    ARROW_ASSIGN_OR_RAISE(plan.target, findTable(state, call.arguments.group("target")));
    if (plan.target->onServer) {
        ARROW_ASSIGN_OR_RAISE(plan.sourceOnServer, sourceOnSameServer(state, call, *plan.target->onServer));
    }
    if (reading == Reading::SampleIfDistant)
        ARROW_RETURN_NOT_OK(readSample(state, call, plan));
    if (plan.sourceOnServer)
        plan.source.table = plan.sourceOnServer->shape();
    else if (!plan.isSample)
        ARROW_RETURN_NOT_OK(readRows(state, call, plan));
    match(state, plan);
    return plan;
}

ActionType append()
{
    using P = Parameter;
    static const Parameters source = [] {
        Parameters fields = referenceFields();
        fields.insert(fields.begin() + 2, {pathParameter(), importOptionsParameter()});
        return fields;
    }();
    static const Parameters target{P::text("name", "The table's name.").needed(), caslibParameter()};
    return {"table.append",
            "Adds rows to a table, matching columns by name.",
            {P::group("source", "A table by its name, or files by their path.", source).needed(),
             P::group("target", "The table that grows.", target).needed(),
             P::flag("addColumns", "Add the columns that only the source has.")},
            run};
}

} // namespace casement::actions
