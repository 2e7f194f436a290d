#pragma once

#include "core/import/options.h"
#include "core/source/member.h"
#include "core/table/table.h"

namespace casement {

/// How a file stores dates, times or integers as doubles.
struct Meaning {
    ColumnType type = ColumnType::Double;
    int64_t microsPerUnit = microsPerSecond;
    /// The day from which it counts, as a Date.
    int64_t epochDay = 0;
    /// Set if it counts in uneven steps, such as months. It gives the even units.
    double (*evenUnits)(double) = nullptr;
};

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

/// The type that a column of doubles gets after so many misfits.
ColumnType typeAfter(const Meaning& meaning, int misfits);
/// Null if a value does not fit the type.
Result<Chunk> convertDoubles(const Chunk& doubles, const Meaning& meaning, ColumnType type);
bool hasSpecialMissing(const arrow::ArrayData& doubles);

/// A library's error, as one about the file.
Status asDamage(const Status& status);
/// The same for the ORC and Parquet libraries, which throw.
Status catchingDamage(const std::function<Status()>& work);

} // namespace casement
