#include "core/actions/table/join.h"

#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"

namespace casement::actions {
namespace {

Result<TablePtr> side(const Call& call, const QString& name)
{
    ARROW_ASSIGN_OR_RAISE(const Referenced table, openTable(call, name));
    return table.view.toTable(call.progress);
}

QString describe(const Join::Side& side, const QString& name)
{
    return phrase("%1: %2 matched, %3 unmatched, %4.", name, grouped(side.matched), grouped(side.unmatched),
                  counted(side.repeatedKeys, "%1 repeated key", "%1 repeated keys"));
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Join join, planJoin(call));
    const auto type = static_cast<JoinType>(
        std::max<qsizetype>(0, joinTypeNames().indexOf(call.arguments.text("joinType"))));
    return deliver(call, join.run(type, call.progress),
                   {describe(join.left(), call.arguments.group("leftTable").text("name")),
                    describe(join.right(), call.arguments.group("rightTable").text("name"))});
}

} // namespace

Result<Join> planJoin(const Call& call)
{
    std::vector<JoinKey> keys;
    for (const Arguments& key : call.arguments.groupList("keys"))
        keys.push_back({key.text("left"), key.text(key.has("right") ? "right" : "left")});
    ARROW_ASSIGN_OR_RAISE(TablePtr left, side(call, "leftTable"));
    ARROW_ASSIGN_OR_RAISE(TablePtr right, side(call, "rightTable"));
    return Join::plan(std::move(left), std::move(right), keys, call.progress);
}

ActionType join()
{
    using P = Parameter;
    static const Parameters key{P::text("left", "A column of the left table.").needed(),
                                P::text("right", "The right table's, if its name differs.")};
    return {"table.join",
            "Puts side by side the rows of two tables whose keys are equal.",
            {tableParameter("leftTable", "The first table."), tableParameter("rightTable", "The second."),
             P::groupList("keys", "The columns that must be equal.", key).needed(),
             P::choice("joinType", "Whose unmatched rows to keep. Inner keeps none, and is the default.",
                       joinTypeNames()),
             casOutParameter()},
            run};
}

} // namespace casement::actions
