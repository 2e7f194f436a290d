#include "core/actions/script/dataset.h"

#include "core/base/names.h"
#include "core/expr/compose.h"

namespace casement {
namespace {

Status readRowNumber(ScriptCursor& cursor, std::optional<int64_t>& number)
{
    const QString word = cursor.takeWord();
    bool isNumber = false;
    const int64_t value = word.toLongLong(&isNumber);
    if (isNumber && value >= 0)
        number = value;
    return number || sameName(word, u"max") ? Status::OK()
                                            : refuse("Expected a row number, not \"%1\".", excerpt(word));
}

Status readOption(ScriptCursor& cursor, DataSet& set)
{
    const QString name = cursor.takeName().toLower();
    if (name == "obs" || name == "firstobs")
        return readRowNumber(cursor, name == "obs" ? set.lastRow : set.firstRow);
    if (name == "where") {
        ARROW_ASSIGN_OR_RAISE(const QString where, cursor.takeBracketed());
        set.addCondition(where);
        return Status::OK();
    }
    if (name != "keep")
        return refuse("Of the data set options only where, keep, obs and firstobs are read.");
    ARROW_ASSIGN_OR_RAISE(set.reference["vars"], cursor.takeNames());
    return Status::OK();
}

} // namespace

Result<DataSet> DataSet::read(ScriptCursor& cursor, const Librefs& librefs)
{
    ARROW_ASSIGN_OR_RAISE(const QString name, cursor.takeText());
    const qsizetype dot = name.indexOf(u'.');
    const QString library = name.first(std::max<qsizetype>(0, dot));
    DataSet set{{{"name", name.mid(dot + 1)}, {"caslib", librefs.value(library.toLower(), library)}}};
    if (cursor.take(u'(')) {
        while (!cursor.take(u')'))
            ARROW_RETURN_NOT_OK(readOption(cursor, set));
    }
    return set;
}

void DataSet::addCondition(const QString& where)
{
    reference["where"] =
        reference.contains("where") ? expr::joinConditions({reference["where"].toString(), where}) : where;
}

Result<DataStatement> DataStatement::read(ScriptCursor& cursor, const Librefs& librefs)
{
    DataStatement statement;
    const auto readData = [&](const QString& name) -> Result<bool> {
        if (!sameName(name, u"data"))
            return false;
        ARROW_ASSIGN_OR_RAISE(statement.data, DataSet::read(cursor, librefs));
        return true;
    };
    ARROW_ASSIGN_OR_RAISE(statement.pairs, cursor.takeArguments(readData));
    return statement;
}

} // namespace casement
