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

} // namespace casement
