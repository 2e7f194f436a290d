#pragma once

#include "core/actions/script/cursor.h"

#include <QVariantMap>

namespace casement {

/// Caslibs by the lower-case librefs that stand for them. An empty one is the active caslib.
using Librefs = QMap<QString, QString>;

/// lib.table(where=(...) keep=... obs=...), as SAS procedures name a table.
struct DataSet {
    /// As a table parameter.
    QVariantMap reference;
    std::optional<int64_t> firstRow;
    std::optional<int64_t> lastRow;

    static Result<DataSet> read(ScriptCursor& cursor, const Librefs& librefs);
    void addCondition(const QString& where);
};

/// The pairs of a statement that may have data= among them.
struct DataStatement {
    std::optional<DataSet> data;
    QVariantMap pairs;

    static Result<DataStatement> read(ScriptCursor& cursor, const Librefs& librefs);
};

} // namespace casement
