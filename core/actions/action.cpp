#include "core/actions/action.h"

#include "core/actions/definitions.h"
#include "core/base/names.h"

namespace casement {

const std::vector<ActionType>& actionTypes()
{
    using namespace actions;
    static const std::vector<ActionType> types{
        addCaslib(), alterCaslib(), dropCaslib(), caslibInfo(), fileInfo(),   loadTable(), upload(),
        tableInfo(), columnInfo(),  fetch(),      append(),     copyTable(),  join(),      alterTable(),
        update(),    deleteRows(),  promote(),    save(),       dropTable(),  numRows(),   summary(),
        distinct(),  freq(),        groupBy(),    crossTab(),   setSessOpt(), undo(),      redo()};
    return types;
}

Result<const ActionType*> findActionType(const QString& name)
{
    QStringList known;
    for (const ActionType& type : actionTypes()) {
        known.append(name.contains(u'.') ? type.name : type.name.section(u'.', 1));
        if (sameName(known.last(), name))
            return &type;
    }
    return refuse("There is no action %1.%2", excerpt(name), suggestion(name, known));
}

Result<Call> prepare(const Action& action, Catalog& catalog, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const ActionType* type, findActionType(action.name));
    ARROW_ASSIGN_OR_RAISE(QVariantMap checked, checkArguments(action.arguments, type->parameters));
    catalog.refresh();
    return Call{{std::move(checked), type->parameters}, catalog, progress};
}

Result<Outcome> runAction(const Action& action, Catalog& catalog, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Call call, prepare(action, catalog, progress));
    return findActionType(action.name).ValueUnsafe()->run(call);
}

} // namespace casement
