#pragma once

#include "core/catalog/segments.h"
#include "core/catalog/state.h"

#include <QJsonObject>

namespace casement {

/// What manifest.json says of a promoted table. docs/limits.md describes it.
struct Manifest {
    /// Without its id and its table.
    TableEntry entry;
    std::vector<Column> columns;
    std::vector<Segment> segments;

    static Result<Manifest> from(const QJsonObject& object);
    QJsonObject toJson() const;
};

QJsonObject toJson(const TableSource& source);
TableSource sourceFrom(const QJsonObject& object);

} // namespace casement
