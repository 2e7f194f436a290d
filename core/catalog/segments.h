#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <QDir>

namespace casement {

/// An Arrow IPC file that is never changed, and holds a run of a promoted table's batches.
struct Segment {
    QString file;
    int64_t bytes = 0;
    /// The file's content.
    TablePtr stored;
    /// For each column of the promoted table its column in `stored`, or -1 if these rows have no values.
    std::vector<int> fields;
    /// The file's CRC-32, and when it was written, in milliseconds since 1970.
    std::optional<uint32_t> checksum;
    int64_t written = 0;
};

/// The segments that hold `table`: those of `old` whose cells it still shares, and new files for the rest.
Result<std::vector<Segment>> writeSegments(const Table& table, const std::vector<Segment>& old,
                                           const QDir& folder, Progress& progress);

/// Maps the segments that are not open yet, and joins all into one table.
Result<TablePtr> openSegments(std::vector<Column> columns, std::vector<Segment>& segments,
                              const QDir& folder);

} // namespace casement
