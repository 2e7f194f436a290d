#include "core/actions/script/casutil.h"

namespace casement {
namespace {

using Actions = std::vector<Action>;

/// A statement with the caslibs that apply to it.
struct Request {
    Statement statement;
    QString in;
    QString out;

    QVariantMap casOut()
    {
        QVariantMap casOut{{"caslib", out}};
        statement.move({"casout"}, casOut, "name");
        for (const char* name : {"replace", "promote", "label", "compress"})
            statement.move({name}, casOut, name);
        statement.move({"copies", "replication"}, casOut, "replication");
        return casOut;
    }

    QVariantMap source(const QString& parameter)
    {
        QVariantMap source{{"caslib", in}};
        statement.move({"casdata"}, source, parameter);
        return source;
    }
};

Result<Actions> loadData(Request& request, const DataSet& data)
{
    if (data.firstRow > 1)
        return refuse("firstobs is read only by PROC PRINT.");
    QVariantMap casOut = request.casOut();
    if (request.statement.take({"append"}).isValid()) {
        if (data.lastRow)
            return refuse("obs cannot go with append.");
        const QVariantMap target{{"caslib", request.out},
                                 {"name", casOut.value("name", data.reference["name"])}};
        return Actions{{"table.append", {{"source", data.reference}, {"target", target}}}};
    }
    Action copy{"table.copyTable", {{"table", data.reference}, {"casOut", casOut}}};
    if (data.lastRow)
        copy.arguments["maxRows"] = qint64{*data.lastRow};
    return Actions{copy};
}

Result<Actions> load(Request& request)
{
    if (!request.statement.has("casdata"))
        return refuse("load needs data=, or casdata= with a file in a caslib.");
    QVariantMap arguments = request.source("path");
    for (const char* name : {"importoptions", "where", "vars"})
        request.statement.move({name}, arguments, name);
    arguments["casOut"] = request.casOut();
    return Actions{{"table.loadTable", arguments}};
}

Result<Actions> translate(const QString& verb, Request& request)
{
    Statement& statement = request.statement;
    if (verb == "load")
        return load(request);
    QVariantMap arguments = request.source("name");
    if (verb == "save") {
        statement.move({"where"}, arguments, "where");
        Action save{"table.save", {{"table", arguments}, {"caslib", request.out}}};
        statement.move({"casout"}, save.arguments, "name");
        statement.move({"replace"}, save.arguments, "replace");
        statement.move({"compress"}, save.arguments, "compress");
        return Actions{save};
    }
    if (verb == "droptable") {
        statement.move({"quiet"}, arguments, "quiet");
        return Actions{{"table.dropTable", arguments}};
    }
    if (verb == "promote") {
        statement.move({"casout"}, arguments, "target");
        statement.take({"drop"});
        arguments["drop"] = !statement.take({"keep"}).isValid();
        if (!request.out.isEmpty())
            arguments["targetLib"] = request.out;
        return Actions{{"table.promote", arguments}};
    }
    if (verb == "contents")
        return Actions{{"table.tableInfo", arguments}, {"table.columnInfo", {{"table", arguments}}}};
    if (verb != "list")
        return refuse("PROC CASUTIL here has load, save, list, contents, promote and droptable, but no %1.",
                      excerpt(verb));
    statement.take({"tables"});
    return Actions{{statement.take({"files"}).isValid() ? "table.fileInfo" : "table.tableInfo", arguments}};
}

} // namespace

Result<Casutil> Casutil::begin(Statement options)
{
    Casutil casutil;
    casutil.m_inCaslib = options.take({"incaslib"}).toString();
    casutil.m_outCaslib = options.take({"outcaslib"}).toString();
    options.take({"sessref"});
    ARROW_RETURN_NOT_OK(options.finish());
    return casutil;
}

Result<Actions> Casutil::read(const QString& verb, ScriptCursor& cursor, const Librefs& librefs) const
{
    ARROW_ASSIGN_OR_RAISE(const DataStatement written, DataStatement::read(cursor, librefs));
    Request request{Statement(written.pairs), m_inCaslib, m_outCaslib};
    if (request.statement.has("incaslib"))
        request.in = request.statement.take({"incaslib"}).toString();
    if (request.statement.has("outcaslib"))
        request.out = request.statement.take({"outcaslib"}).toString();
    if (written.data && verb != "load")
        return refuse("data= goes only with load.");
    ARROW_ASSIGN_OR_RAISE(Actions actions,
                          written.data ? loadData(request, *written.data) : translate(verb, request));
    ARROW_RETURN_NOT_OK(request.statement.finish());
    return actions;
}

} // namespace casement
