#pragma once

#include "core/actions/script/dataset.h"
#include "core/actions/script/statement.h"

namespace casement {

/// Turns the statements of PROC CASUTIL into actions.
class Casutil {
public:
    /// From the options of the PROC statement.
    static Result<Casutil> begin(Statement options);

    /// Reads the rest of the statement that starts with `verb`.
    Result<std::vector<Action>> read(const QString& verb, ScriptCursor& cursor, const Librefs& librefs) const;

private:
    QString m_inCaslib;
    QString m_outCaslib;
};

} // namespace casement
