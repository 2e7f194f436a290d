#include "core/actions/script/procprint.h"

#include "core/actions/script/statement.h"

namespace casement {

Result<Action> readProcPrint(ScriptCursor& cursor, const Librefs& librefs)
{
    ARROW_ASSIGN_OR_RAISE(DataStatement written, DataStatement::read(cursor, librefs));
    if (!written.data)
        return refuse("PROC PRINT needs data=.");
    DataSet& data = *written.data;
    Statement options(written.pairs);
    constexpr qint64 allRows = 999'999'999'999'999;
    Action fetch{"table.fetch",
                 {{"from", qint64{data.firstRow.value_or(1)}},
                  {"to", qint64{data.lastRow.value_or(allRows)}},
                  {"index", !options.take({"noobs"}).isValid()}}};
    if (data.lastRow)
        fetch.arguments["maxRows"] = qint64{*data.lastRow};
    options.take({"label"});
    ARROW_RETURN_NOT_OK(options.finish());
    while (true) {
        if (cursor.takeKeyword(u"var")) {
            ARROW_ASSIGN_OR_RAISE(fetch.arguments["fetchVars"], cursor.takeNames());
        } else if (cursor.takeKeyword(u"where")) {
            ARROW_ASSIGN_OR_RAISE(const QString where, cursor.takeRest());
            data.addCondition(where);
        } else if (cursor.takeKeyword(u"title")) {
            ARROW_RETURN_NOT_OK(cursor.takeRest());
        } else if (!cursor.take(u';')) {
            break;
        }
    }
    fetch.arguments["table"] = data.reference;
    return fetch;
}

} // namespace casement
