#pragma once

#include "core/formats/meaning.h"
#include "core/import/options.h"
#include "core/source/member.h"
#include "core/table/table.h"

namespace casement {

/// An open file that brings its own columns. Its rows come in parts, which can be read on any threads.
struct TypedFile {
    /// Takes a batch with a chunk for each column, or null for one that is not wanted. Gives false for
    /// "enough".
    using Emit = std::function<Result<bool>(Batch)>;

    /// What the file's index says of a part.
    struct Bounds {
        int64_t rows = 0;
        /// The column's least and greatest value, and a missing one if it may have any. Null if not known.
        Chunk values;
    };

    std::vector<Column> columns;
    /// Empty, or for each column. Those of doubles are converted after reading.
    std::vector<Meaning> meanings;
    int64_t rows = 0;
    /// If not, `rows` is an estimate.
    bool rowsAreExact = true;
    size_t parts = 1;
    std::function<Status(size_t part, const std::vector<bool>& wanted, const Emit&)> read;
    std::function<Bounds(size_t part, int column)> bounds;
    /// What a user should know, to be listed as problems.
    QStringList notes;
};

/// How often each column, by its name's key, has turned out not to fit its type. Each time it gets a wider
/// one.
using Misfits = QHash<QString, int>;
/// Makes the load start again.
Status misfit(const QString& column);
std::optional<QString> misfitColumn(const Status& status);

struct OpenRequest {
    const Member& member;
    /// All files of the load, chosen or not.
    std::span<const Member> siblings;
    const ImportOptions& options;
    const Misfits& misfits;
    Progress& progress;
};

} // namespace casement
