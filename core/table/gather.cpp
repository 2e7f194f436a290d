#include "core/table/gather.h"

#include "core/base/parallel.h"
#include "core/table/arena.h"
#include "core/table/chunkbuilder.h"

#include <arrow/type.h>
#include <arrow/util/bitmap_generate.h>

namespace casement {
namespace {

std::vector<Chunk> chunksOf(const Table& table, int column)
{
    std::vector<Chunk> chunks;
    chunks.reserve(table.batches().size());
    for (const BatchPtr& batch : table.batches())
        chunks.push_back(batch->chunks[column]);
    return chunks;
}

} // namespace

Gatherer::Gatherer(const Table& table, int column)
    : Gatherer(chunksOf(table, column), table.column(column).type)
{
}

Gatherer::Gatherer(std::vector<Chunk> sources, ColumnType type) : m_sources(std::move(sources)), m_type(type)
{
    // A chunk of a load in progress has codes before it has their dictionary.
    const auto hasCodes = [](const Chunk& chunk) { return chunk->type->id() == arrow::Type::DICTIONARY; };
    const auto coded = std::ranges::find_if(m_sources, hasCodes);
    const auto agrees = [&](const Chunk& chunk) {
        return hasCodes(chunk) ? chunk->dictionary == (*coded)->dictionary
                               : chunk->GetNullCount() == chunk->length;
    };
    if (coded != m_sources.end() && std::ranges::all_of(m_sources, agrees))
        m_coded = *coded;

    const int64_t width = m_coded ? sizeof(TextCode) : valueBytes(type);
    for (const Chunk& chunk : m_sources) {
        m_anyMissing = m_anyMissing || chunk->GetNullCount() > 0;
        if (holdsBytes(type) && !m_coded)
            m_texts.emplace_back(*chunk);
        else
            m_values.push_back(chunk->GetValues<uint8_t>(1, chunk->offset * width));
    }
}

Result<Chunk> Gatherer::take(std::span<const Pick> picks) const
{
    if (m_coded) {
        ARROW_ASSIGN_OR_RAISE(Chunk chunk, takeFixed<TextCode>(picks, codedTextType()));
        chunk->dictionary = m_coded->dictionary;
        return chunk;
    }
    if (holdsBytes(m_type))
        return takeTexts(picks);
    return m_type == ColumnType::Date ? takeFixed<int32_t>(picks, arrowType(m_type))
                                      : takeFixed<int64_t>(picks, arrowType(m_type));
}

template <typename T>
Result<Chunk> Gatherer::takeFixed(std::span<const Pick> picks,
                                  const std::shared_ptr<arrow::DataType>& type) const
{
    const int64_t rows = std::ssize(picks);
    ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> values,
                          arrow::AllocateBuffer(rows * sizeof(T)));
    T* out = values->mutable_data_as<T>();
    bool anyMissing = m_anyMissing;
    const uint8_t* const* const sources = m_values.data();
    for (const Pick pick : picks) {
        const bool absent = pick.source == Pick::nowhere;
        anyMissing |= absent;
        *out++ = absent ? 0 : reinterpret_cast<const T*>(sources[pick.source])[pick.row];
    }
    if (!anyMissing)
        return arrow::ArrayData::Make(type, rows, {nullptr, values}, 0);

    ARROW_ASSIGN_OR_RAISE(const auto present, arrow::AllocateEmptyBitmap(rows));
    const Pick* next = picks.data();
    arrow::internal::GenerateBitsUnrolled(present->mutable_data(), 0, rows, [&] {
        const Pick pick = *next++;
        return pick.source != Pick::nowhere && Presence(*m_sources[pick.source])[pick.row];
    });
    return arrow::ArrayData::Make(type, rows, {present, values});
}

Result<Chunk> Gatherer::takeTexts(std::span<const Pick> picks) const
{
    ChunkBuilder builder(m_type);
    for (const Pick pick : picks)
        builder.addText(pick.source == Pick::nowhere ? std::string_view() : m_texts[pick.source][pick.row]);
    return builder.finish();
}

Result<Chunk> takeRows(const Chunk& chunk, ColumnType type, std::span<const uint32_t> rows)
{
    std::vector<Pick> picks(rows.size());
    std::ranges::transform(rows, picks.begin(), [](uint32_t row) { return Pick{0, row}; });
    return Gatherer({chunk}, type).take(picks);
}

Status keepRows(Batch& batch, std::span<const Column> columns, std::span<const uint32_t> rows)
{
    if (std::exchange(batch.rows, std::ssize(rows)) == std::ssize(rows))
        return Status::OK();
    for (size_t column = 0; column < columns.size(); ++column) {
        ARROW_ASSIGN_OR_RAISE(batch.chunks[column],
                              takeRows(batch.chunks[column], columns[column].type, rows));
    }
    return Status::OK();
}

size_t handyBatchRows(const Table& table)
{
    constexpr int64_t batchBytes = 32 << 20;

    return std::clamp<int64_t>(batchBytes / table.bytesPerRow(), 1, 16'384);
}

RowGatherer::RowGatherer(const Table& table) : m_columns(table.columns())
{
    for (int column = 0; column < table.columnCount(); ++column)
        m_gatherers.emplace_back(table, column);
}

Result<TablePtr> RowGatherer::takeAll(std::span<const Pick> picks, Progress& progress, size_t rowsEach) const
{
    std::vector<BatchPtr> batches((picks.size() + rowsEach - 1) / rowsEach);
    PerThread<Arena> arenas;
    progress.restart(std::ssize(batches));
    ARROW_RETURN_NOT_OK(parallelFor(batches.size(), [&](size_t index) -> Status {
        const auto own = picks.subspan(index * rowsEach, std::min(rowsEach, picks.size() - index * rowsEach));
        const auto batch = std::make_shared<Batch>(std::ssize(own));
        Arena& arena = arenas.own();
        for (const Gatherer& gatherer : m_gatherers) {
            ARROW_ASSIGN_OR_RAISE(const Chunk chunk, gatherer.take(own));
            ARROW_ASSIGN_OR_RAISE(batch->chunks.emplace_back(), arena.adopt(chunk));
        }
        batches[index] = batch;
        return progress.step();
    }));
    return Table::make(m_columns, std::move(batches));
}

} // namespace casement
