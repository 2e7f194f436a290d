#pragma once

#include "core/base/parameters.h"
#include "core/catalog/catalog.h"

namespace casement {

/// Something to do, as a value. The window and scripts make the same ones.
struct Action {
    /// With or without its action set: "table.fetch" or "fetch".
    QString name;
    QVariantMap arguments;
};

struct Outcome {
    /// A result to show, if there is one.
    TablePtr table;
    QStringList notes;
    /// The table that was made or changed, if any.
    EntryPtr entry;
    /// Set, and among the notes, after a save as CSV of text that a spreadsheet would run.
    QString formulaWarning;
    /// The ids of the tables, open in place, whose rows are now others.
    QStringList changedOnServer;
};

/// What an action runs with.
struct Call {
    Arguments arguments;
    Catalog& catalog;
    Progress& progress;
};

struct ActionType {
    QString name;
    const char* help;
    Parameters parameters;
    Result<Outcome> (*run)(const Call&);
};

const std::vector<ActionType>& actionTypes();
Result<const ActionType*> findActionType(const QString& name);

/// Checks the action's arguments.
Result<Call> prepare(const Action& action, Catalog& catalog, Progress& progress);
Result<Outcome> runAction(const Action& action, Catalog& catalog, Progress& progress);

} // namespace casement
