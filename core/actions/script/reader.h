#pragma once

#include "core/actions/script/casutil.h"

#include <deque>

namespace casement {

/// Turns a script into actions, statement by statement, so that those before a fault still run.
class ScriptReader {
public:
    explicit ScriptReader(QString script) : m_cursor(std::move(script)) {}

    /// Nothing at the end.
    Result<std::optional<Action>> next();
    /// Where the statement last read starts.
    int line() const { return m_line; }

private:
    Status readStatement();
    Status readProc();
    Status readPrint();
    Status readCaslib();
    Status readLibname();
    Status readSessionOptions();
    Status readAction(const QString& name);

    ScriptCursor m_cursor;
    int m_line = 1;
    Librefs m_librefs{{"work", {}}};
    std::optional<Casutil> m_casutil;
    std::deque<Action> m_ready;
};

using ShowOutcome = std::function<void(const Action&, const Outcome&)>;

/// Asks for the secrets that a source wants, and tells whether there are any to try.
using SignIn = std::function<bool(const DataSource&)>;

/// Stops at the first error, which names its line.
Status runScript(const QString& script, Catalog& catalog, Progress& progress, const ShowOutcome& show,
                 const SignIn& signIn = {});

} // namespace casement
