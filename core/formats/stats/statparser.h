#pragma once

#include "core/source/stream.h"
#include "core/table/missing.h"
#include "core/table/value.h"

#include <readstat.h>

#include <functional>

namespace casement {

/// By their names in the file.
using LabelSets = QHash<QString, ValueLabels>;

/// Runs one of ReadStat's parsers over a file, with handlers that can fail.
struct StatParser {
    using Parse = readstat_error_t (*)(readstat_parser_t*, const char*, void*);

    /// Those that are not set are not called. Without onValue the rows are not read.
    std::function<void(readstat_metadata_t&)> onMetadata;
    /// Tells whether its values are wanted.
    std::function<bool(readstat_variable_t&, const char* labelSet)> onVariable;
    /// Gives false to stop.
    std::function<Result<bool>(readstat_variable_t&, readstat_value_t)> onValue;
    std::function<void(const char* labelSet, readstat_value_t, const char* label)> onLabel;
    /// Overrides the file's.
    QString encoding;

    Status run(Parse parse, const FilePtr& file);
};

/// 0 for a value that is not system or tagged missing.
MissingCode missingCodeOf(readstat_value_t value);
/// As in Column::valueLabels.
QString labelKeyOf(readstat_value_t value);

} // namespace casement
