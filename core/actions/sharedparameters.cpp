#include "core/actions/sharedparameters.h"

namespace casement::actions {
namespace {

using P = Parameter;

} // namespace

Parameter caslibParameter()
{
    return P::text("caslib", "The caslib. The active one if not given.");
}

Parameter quietParameter()
{
    return P::flag("quiet", "Do nothing, rather than fail, if there is none.");
}

Parameter columnsParameter(const QString& name, const char* help)
{
    static const Parameters fields{P::text("name", "The column.").needed(), P::text("label", "Its label."),
                                   P::text("format", "Its display format.")};
    return P::groupList(name, help, fields);
}

Parameter sortParameter(const QString& name)
{
    static const Parameters fields{P::text("name", "The column.").needed(),
                                   P::choice("order", "Ascending if not given.", {"ascending", "descending"}),
                                   P::choice("formatted", "Values are sorted, not their formats.", {"raw"})};
    return P::groupList(name, "The columns to sort by.", fields);
}

const Parameters& referenceFields()
{
    static const Parameters fields{
        P::text("name", "The table's name."),
        caslibParameter(),
        P::text("where", "The condition that rows must meet."),
        columnsParameter("vars", "The columns wanted, in order."),
        P::text("computedVarsProgram", "Assignments and IF/THEN/ELSE that give more columns."),
        columnsParameter("computedVars", "Which of those to keep. All if not given."),
        sortParameter("orderBy"),
        columnsParameter("groupBy", "For statistics, the columns whose values form groups.")};
    return fields;
}

Parameter tableParameter(const QString& name, const char* help)
{
    return P::group(name, help, referenceFields()).needed();
}

std::vector<Column> columnsOf(const Arguments& arguments, const QString& list)
{
    std::vector<Column> columns;
    for (const Arguments& item : arguments.groupList(list))
        columns.push_back(
            {.name = item.text("name"), .label = item.text("label"), .format = item.text("format")});
    return columns;
}

QStringList namesOf(const Arguments& arguments, const QString& list)
{
    QStringList names;
    for (const Arguments& item : arguments.groupList(list))
        names.append(item.text("name"));
    return names;
}

std::vector<SortKey> sortKeysOf(const Arguments& arguments, const QString& list)
{
    std::vector<SortKey> keys;
    for (const Arguments& item : arguments.groupList(list))
        keys.push_back({item.text("name"), item.text("order") == "descending"});
    return keys;
}

} // namespace casement::actions
