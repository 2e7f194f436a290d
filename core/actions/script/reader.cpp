#include "core/actions/script/reader.h"

#include "core/actions/script/procprint.h"
#include "core/base/names.h"

namespace casement {
namespace {

/// Statements about SAS's output and its server, which have nothing to do here.
const QStringList idleStatements{
    "title", "footnote", "ods", "session", "loadactionset", "builtins.loadactionset", "print", "describe"};

/// table.name="a" is table={name="a"}.
QVariantMap withoutDots(const QVariantMap& pairs)
{
    QVariantMap nested;
    for (const auto& [key, value] : pairs.asKeyValueRange()) {
        const QString outer = key.section(u'.', 0, 0).toLower();
        if (!key.contains(u'.')) {
            nested.insert(key, value);
            continue;
        }
        QVariantMap inner = nested.value(outer).toMap();
        inner.insert(key.section(u'.', 1), value);
        nested.insert(outer, inner);
    }
    return nested;
}

bool isResultOption(const QString& name)
{
    return QStringList{"result", "r", "status", "s"}.contains(name, Qt::CaseInsensitive);
}

} // namespace

Result<std::optional<Action>> ScriptReader::next()
{
    while (m_ready.empty()) {
        if (m_cursor.atEnd())
            return std::optional<Action>();
        m_line = m_cursor.line();
        ARROW_RETURN_NOT_OK(readStatement());
    }
    std::optional action = std::move(m_ready.front());
    m_ready.pop_front();
    return action;
}

Status ScriptReader::readStatement()
{
    if (m_cursor.take(u';'))
        return Status::OK();
    if (m_cursor.sees(u'*')) {
        m_cursor.skipComment();
        return Status::OK();
    }
    const QString written = m_cursor.takeWord();
    const QString word = written.toLower();
    if (word.isEmpty())
        return m_cursor.expected(phrase("an action"));
    if (word == "quit")
        m_casutil.reset();
    if (word == "run" || word == "quit" || idleStatements.contains(word) ||
        idleStatements.contains(word.chopped(word.back().isDigit() ? 1 : 0)))
        return m_cursor.takeRest().status();
    if (word == "proc")
        return readProc();
    if (word == "caslib")
        return readCaslib();
    if (word == "libname")
        return readLibname();
    if (word == "cas" || word == "options" || word == "option")
        return readSessionOptions();
    if (word == "data")
        return refuse("A DATA step does not run here. Use table.copyTable, with where and "
                      "computedVarsProgram, to make a table, table.append to stack tables, table.join to "
                      "merge them and table.upload for datalines.");
    if (word.startsWith(u'%') || m_cursor.sees(u'='))
        return refuse("Macros and variables do not run here. Write the value where it is used.");
    if (!m_casutil || word.contains(u'.'))
        return readAction(word == "action" ? m_cursor.takeWord() : written);
    ARROW_ASSIGN_OR_RAISE(const std::vector<Action> actions, m_casutil->read(word, m_cursor, m_librefs));
    m_ready.assign(actions.begin(), actions.end());
    return Status::OK();
}

Status ScriptReader::readProc()
{
    const QString name = m_cursor.takeWord().toLower();
    m_casutil.reset();
    if (name == "cas")
        return m_cursor.takeRest().status();
    if (name == "print") {
        ARROW_ASSIGN_OR_RAISE(const Action fetch, readProcPrint(m_cursor, m_librefs));
        m_ready.push_back(fetch);
        return Status::OK();
    }
    if (name != "casutil")
        return refuse("PROC %1 does not run here: only CAS, CASUTIL and PRINT do.", excerpt(name.toUpper()));
    ARROW_ASSIGN_OR_RAISE(const QVariantMap options, m_cursor.takeArguments());
    ARROW_ASSIGN_OR_RAISE(m_casutil, Casutil::begin(Statement(options)));
    return Status::OK();
}

Status ScriptReader::readCaslib()
{
    ARROW_ASSIGN_OR_RAISE(const QString name, m_cursor.takeText());
    ARROW_ASSIGN_OR_RAISE(const QVariantMap pairs, m_cursor.takeArguments());
    Statement statement(pairs);
    statement.take({"sessref"});
    const bool all = sameName(name, u"_all_");
    if (statement.take({"list"}).isValid()) {
        m_ready.push_back({"table.caslibInfo", all ? QVariantMap() : QVariantMap{{"caslib", name}}});
    } else if (statement.take({"drop", "clear"}).isValid()) {
        m_ready.push_back({"table.dropCaslib", {{"caslib", name}}});
    } else if (!all || !statement.take({"assign"}).isValid()) {
        QVariantMap arguments{{"name", name},
                              {"session", !statement.take({"global"}).isValid()},
                              {"activeOnAdd", !statement.take({"notactive"}).isValid()}};
        statement.take({"session"});
        statement.move({"path"}, arguments, "path");
        statement.move({"subdirs"}, arguments, "subDirectories");
        statement.move({"description", "desc"}, arguments, "description");
        statement.move({"datasource", "type"}, arguments, "dataSource");
        if (statement.has("libref"))
            m_librefs.insert(statement.take({"libref"}).toString().toLower(), name);
        m_ready.push_back({"table.addCaslib", arguments});
    }
    return statement.finish();
}

Status ScriptReader::readLibname()
{
    const QString libref = m_cursor.takeWord().toLower();
    if (!m_cursor.takeKeyword(u"cas"))
        return refuse("LIBNAME here only gives a caslib another name: libname NAME cas caslib=CASLIB. For a "
                      "folder, use the CASLIB statement.");
    ARROW_ASSIGN_OR_RAISE(const QVariantMap pairs, m_cursor.takeArguments());
    m_librefs.insert(libref, Statement(pairs).take({"caslib"}).toString());
    return Status::OK();
}

Status ScriptReader::readSessionOptions()
{
    ARROW_ASSIGN_OR_RAISE(const QVariantMap pairs, m_cursor.takeArguments());
    Statement statement(pairs);
    if (statement.has("obs") && !sameName(statement.take({"obs"}).toString(), u"max"))
        return refuse("The system option obs is not read. Give it to a data set, as in table(obs=10).");
    if (statement.has("sessopts"))
        statement = Statement(statement.take({"sessopts"}).toMap());
    if (statement.has("caslib"))
        m_ready.push_back({"sessionProp.setSessOpt", {{"caslib", statement.take({"caslib"})}}});
    return Status::OK();
}

Status ScriptReader::readAction(const QString& name)
{
    ARROW_ASSIGN_OR_RAISE(const ActionType* type, findActionType(name));
    // Results are always shown, so the variables that would hold them mean nothing.
    const auto skipResult = [&](const QString& option) -> Result<bool> {
        if (!isResultOption(option))
            return false;
        m_cursor.takeWord();
        m_cursor.take(u'/');
        return true;
    };
    m_cursor.take(u'/');
    ARROW_ASSIGN_OR_RAISE(const QVariantMap pairs, m_cursor.takeArguments(skipResult));
    m_ready.push_back({type->name, withoutDots(pairs)});
    return Status::OK();
}

} // namespace casement
