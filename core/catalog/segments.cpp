#include "core/catalog/segments.h"

#include "core/base/names.h"
#include "core/catalog/state.h"
#include "core/formats/arrow/ipcfile.h"
#include "core/source/sink.h"
#include "core/source/volume.h"

#include <isa-l/crc.h>

#include <numeric>
#include <unordered_map>

namespace casement {
namespace {

/// Changing one cell rewrites one segment, so they are kept small.
constexpr int64_t segmentBytes = int64_t{128} << 20;

bool isEmpty(const Chunk& chunk)
{
    return chunk->GetNullCount() == chunk->length;
}

/// Finds the old segments again in a table that was made from them.
class Reuse {
public:
    explicit Reuse(const std::vector<Segment>& segments)
    {
        for (const Segment& segment : segments) {
            for (int field = 0; field < segment.stored->columnCount(); ++field)
                m_origins[segment.stored->batches().front()->chunks[field].get()] = {&segment, field};
        }
    }

    std::optional<Segment> segmentAt(const Table& table, size_t first) const
    {
        Segment found;
        std::vector<int> fields;
        for (const Chunk& chunk : table.batches()[first]->chunks) {
            const auto origin = m_origins.find(chunk.get());
            if (origin != m_origins.end() && !found.stored)
                found = *origin->second.first;
            fields.push_back(origin != m_origins.end() && origin->second.first->file == found.file
                                 ? origin->second.second
                                 : -1);
        }
        found.fields = std::move(fields);
        return found.stored && holds(found, std::span(table.batches()).subspan(first)) ? std::optional(found)
                                                                                       : std::nullopt;
    }

private:
    static bool holds(const Segment& segment, std::span<const BatchPtr> batches)
    {
        const auto& stored = segment.stored->batches();
        const auto same = [&](const BatchPtr& ours, const BatchPtr& theirs) {
            return ours->rows == theirs->rows &&
                   std::ranges::equal(ours->chunks, segment.fields, [&](const Chunk& chunk, int field) {
                       return field < 0 ? isEmpty(chunk) : chunk == theirs->chunks[field];
                   });
        };
        return batches.size() >= stored.size() &&
               std::ranges::equal(batches.first(stored.size()), stored, same);
    }

    std::unordered_map<const arrow::ArrayData*, std::pair<const Segment*, int>> m_origins;
};

Result<uint32_t> checksumOf(const QFileInfo& file)
{
    ARROW_ASSIGN_OR_RAISE(FilePtr opened, localDisk()->open({file.filePath()}));
    StreamPtr stream = rangeStream(std::move(opened), 0, file.size());
    BufferedStream input(std::move(stream));
    for (uint32_t checksum = 0; true;) {
        ARROW_ASSIGN_OR_RAISE(const std::string_view bytes, input.peek());
        if (bytes.empty())
            return checksum;
        checksum = crc32_gzip_refl(checksum, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
        input.consume(bytes.size());
    }
}

/// Reading every large table at every start would take too long, so those are checked once they were touched.
Status checkBytes(const Segment& segment, const QFileInfo& file)
{
    constexpr int64_t smallBytes = 16 << 20;
    if (!segment.checksum ||
        (segment.bytes > smallBytes && file.lastModified().toMSecsSinceEpoch() == segment.written))
        return Status::OK();
    ARROW_ASSIGN_OR_RAISE(const uint32_t checksum, checksumOf(file));
    return checksum == segment.checksum ? Status::OK() : refuse("Its bytes are not those that were written.");
}

Result<Segment> writeSegment(const TablePtr& rows, const QDir& folder, Progress& progress)
{
    Segment segment{newId() + ".arrow", 0, rows, std::vector<int>(rows->columnCount())};
    std::iota(segment.fields.begin(), segment.fields.end(), 0);
    const QString path = folder.filePath(segment.file);
    Progress unwatched;
    ARROW_RETURN_NOT_OK(progress.check());
    ARROW_RETURN_NOT_OK(writeFile(path, [&](auto& out) { return writeSegmentFile(*rows, out, unwatched); }));
    progress.advance(rows->rowCount());
    const QFileInfo file(path);
    segment.bytes = file.size();
    segment.written = file.lastModified().toMSecsSinceEpoch();
    ARROW_ASSIGN_OR_RAISE(segment.checksum, checksumOf(file));
    return segment;
}

Result<TablePtr> mapSegment(const Segment& segment, const QDir& folder)
{
    const QFileInfo info(folder.filePath(segment.file));
    if (info.size() != segment.bytes)
        return info.exists() ? refuse("It is not the size that it was written with.") : refuse("It is gone.");
    ARROW_RETURN_NOT_OK(checkBytes(segment, info));
    ARROW_ASSIGN_OR_RAISE(TablePtr table, mapSegmentFile(info.filePath()));
    return table->rowCount() > 0 ? Result<TablePtr>(table) : refuse("It has no rows.");
}

Status addBatches(const Segment& segment, const std::vector<Column>& columns, std::vector<BatchPtr>& batches)
{
    const auto fits = [&](int field, const Column& column) {
        return field < 0 ||
               (field < segment.stored->columnCount() && segment.stored->column(field).type == column.type);
    };
    if (!std::ranges::equal(segment.fields, columns, fits))
        return refuse("Its columns are not the table's.");
    for (const BatchPtr& stored : segment.stored->batches()) {
        auto batch = std::make_shared<Batch>(stored->rows);
        for (size_t column = 0; column < columns.size(); ++column) {
            const int field = segment.fields[column];
            ARROW_ASSIGN_OR_RAISE(batch->chunks.emplace_back(),
                                  field < 0 ? repeatedChunk(columns[column].type, {}, stored->rows)
                                            : stored->chunks[field]);
        }
        batches.push_back(std::move(batch));
    }
    return Status::OK();
}

} // namespace

Result<std::vector<Segment>> writeSegments(const Table& table, const std::vector<Segment>& old,
                                           const QDir& folder, Progress& progress)
{
    const Reuse reuse(old);
    std::vector<Segment> segments;
    std::vector<BatchPtr> run;
    int64_t runBytes = 0;
    const auto endRun = [&]() -> Status {
        runBytes = 0;
        if (run.empty())
            return Status::OK();
        return writeSegment(Table::make(table.columns(), std::exchange(run, {})), folder, progress)
            .Value(&segments.emplace_back());
    };
    progress.restart(table.rowCount());
    for (size_t index = 0; index < table.batches().size();) {
        if (const std::optional<Segment> kept = reuse.segmentAt(table, index)) {
            ARROW_RETURN_NOT_OK(endRun());
            segments.push_back(*kept);
            index += kept->stored->batches().size();
            continue;
        }
        run.push_back(table.batches()[index++]);
        for (int column = 0; column < table.columnCount(); ++column)
            runBytes += byteCount(*run.back()->chunks[column], table.column(column).type);
        if (runBytes >= segmentBytes)
            ARROW_RETURN_NOT_OK(endRun());
    }
    ARROW_RETURN_NOT_OK(endRun());
    return segments;
}

Result<TablePtr> openSegments(std::vector<Column> columns, std::vector<Segment>& segments, const QDir& folder)
{
    std::vector<BatchPtr> batches;
    for (Segment& segment : segments) {
        if (!segment.stored)
            ARROW_RETURN_NOT_OK(within(segment.file, mapSegment(segment, folder).Value(&segment.stored)));
        ARROW_RETURN_NOT_OK(within(segment.file, addBatches(segment, columns, batches)));
    }
    return Table::make(std::move(columns), std::move(batches));
}

} // namespace casement
