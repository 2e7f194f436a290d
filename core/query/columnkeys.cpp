#include "core/query/columnkeys.h"

#include "core/base/parallel.h"
#include "core/query/keysort.h"
#include "core/table/numberloops.h"

#include <arrow/util/bitmap_reader.h>

#include <unordered_map>

namespace casement {
namespace {

constexpr uint64_t topBit = uint64_t{1} << 63;
/// The lowest keys of doubles are for the missing codes.
constexpr uint64_t missingCodes = 32;

/// Calls `visit(row)` for the missing rows of a stretch, counted from its start.
template <typename Visit>
void forEachMissing(const arrow::ArrayData& chunk, int64_t first, size_t rows, Visit visit)
{
    if (chunk.GetNullCount() == 0)
        return;
    arrow::internal::BitmapUInt64Reader words(chunk.buffers[0]->data(), chunk.offset + first,
                                              static_cast<int64_t>(rows));
    for (size_t start = 0; start < rows; start += 64) {
        for (uint64_t bits = ~words.NextWord(); bits != 0 && start + std::countr_zero(bits) < rows;
             bits &= bits - 1)
            visit(start + std::countr_zero(bits));
    }
}

/// `Stored` is the type in which the chunks hold the values.
template <typename Stored, typename KeyOf>
RowKeys keysBy(const TablePtr& table, int column, uint64_t greatest, KeyOf keyOf)
{
    return {table, greatest, [=](size_t batch, int64_t first, std::span<uint64_t> keys) {
                const arrow::ArrayData& chunk = *table->batches()[batch]->chunks[column];
                const Stored* const values = chunk.GetValues<Stored>(1) + first;
                std::transform(values, values + keys.size(), keys.begin(), keyOf);
                forEachMissing(chunk, first, keys.size(), [&](size_t row) {
                    keys[row] = std::is_floating_point_v<Stored>
                                    ? decodeMissing(static_cast<double>(values[row]))
                                    : 0;
                });
            }};
}

/// Of all values, or zeros if there are none. `visit` sees each batch's while they are in the cache.
template <typename T, typename Visit>
Result<Extremes<T>> survey(const Table& table, int column, Progress& progress, Visit visit)
{
    std::optional<Extremes<T>> all;
    std::mutex mutex;
    ARROW_RETURN_NOT_OK(parallelFor(table.batches().size(), [&](size_t batch) {
        Scratch<T> scratch;
        const std::span values =
            presentValues(*table.batches()[batch]->chunks[column], table.column(column).type, scratch);
        if (!values.empty()) {
            const Extremes<T> own = extremesOf(values);
            visit(values);
            const std::scoped_lock lock(mutex);
            all = all ? Extremes<T>{std::min(all->least, own.least), std::max(all->greatest, own.greatest)}
                      : own;
        }
        return progress.check();
    }));
    return all.value_or(Extremes<T>{});
}

Result<RowKeys> keysOfIntegers(const TablePtr& table, int column, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const auto range, survey<int64_t>(*table, column, progress, [](auto) {}));
    const auto least = static_cast<uint64_t>(range.least);
    const uint64_t width = static_cast<uint64_t>(range.greatest) - least;
    const auto keyOf = [least](int64_t value) { return static_cast<uint64_t>(value) - least + 1; };
    if (table->column(column).type == ColumnType::Date)
        return keysBy<int32_t>(table, column, width + 1, keyOf);
    if (width < UINT64_MAX)
        return keysBy<int64_t>(table, column, width + 1, keyOf);
    // No key is left over for the missing value.
    return keysBy<int64_t>(table, column, 1, [](int64_t) { return 1; })
        .refinedBy(keysBy<int64_t>(table, column, width, [=](int64_t value) { return keyOf(value) - 1; }),
                   progress);
}

Result<RowKeys> keysOfDoubles(const TablePtr& table, int column, Progress& progress)
{
    // Amounts count in cents, say, which takes a far narrower range than their bits do.
    constexpr int64_t tooFine = 10'000'000;
    std::atomic<int64_t> finest = 1;
    const auto refineScale = [&](std::span<const double> values) {
        for (int64_t scale = finest; scale < tooFine && !areFractions(values, static_cast<double>(scale));
             scale = finest)
            finest.compare_exchange_strong(scale, scale * 10);
    };
    ARROW_ASSIGN_OR_RAISE(const auto range, survey<double>(*table, column, progress, refineScale));
    const auto keysByOrdinal = [&](auto ordinal) {
        const auto keyOf = [=, below = ordinal(range.least) - missingCodes](double value) {
            return ordinal(value) - below;
        };
        return keysBy<double>(table, column, keyOf(range.greatest), keyOf);
    };
    const auto scale = static_cast<double>(finest);
    // Adding 1.5 * 2^52 rounds a smaller number, and leaves it in the low bits.
    if (finest < tooFine && std::max(-range.least, range.greatest) * scale < 0x1p49)
        return keysByOrdinal(
            [scale](double value) { return std::bit_cast<uint64_t>(value * scale + 0x1.8p52); });
    return keysByOrdinal([](double value) {
        const auto bits = std::bit_cast<uint64_t>(value + 0.0);
        return bits >= topBit ? ~bits : bits | topBit;
    });
}

/// Ranks each dictionary's entries once, along with the cells of plain chunks.
Result<ColumnKeys> keysOfTexts(const TablePtr& table, int column, Progress& progress)
{
    // The first text is the blank one.
    size_t count = 1;
    std::unordered_map<const arrow::ArrayData*, size_t> startOfList;
    std::vector<const arrow::ArrayData*> lists;
    const auto starts = std::make_shared<std::vector<size_t>>();
    for (const BatchPtr& batch : table->batches()) {
        const arrow::ArrayData& chunk = *batch->chunks[column];
        const arrow::ArrayData* list = isCoded(chunk) ? chunk.dictionary.get() : &chunk;
        if (chunk.GetNullCount() < chunk.length && startOfList.try_emplace(list, count).second)
            count += lists.emplace_back(list)->length;
        starts->push_back(chunk.GetNullCount() < chunk.length ? startOfList[list] : 0);
    }
    ARROW_ASSIGN_OR_RAISE(const auto texts, BulkArray<std::string_view>::make(count));
    ARROW_RETURN_NOT_OK(parallelFor(lists.size(), [&](size_t index) {
        const TextCells cells(*lists[index]);
        std::string_view* const own = &texts[startOfList.at(lists[index])];
        for (int64_t row = 0; row < lists[index]->length; ++row)
            own[row] = cells[row];
        return progress.check();
    }));
    ARROW_ASSIGN_OR_RAISE(const TextRanks ranked, rankTexts(texts, progress));

    const auto fill = [=, ranks = ranked.ranks](size_t batch, int64_t first, std::span<uint64_t> keys) {
        const arrow::ArrayData& chunk = *table->batches()[batch]->chunks[column];
        const uint64_t* const own = &ranks[(*starts)[batch]];
        if (own == ranks.data()) {
            std::ranges::fill(keys, *own);
        } else if (isCoded(chunk)) {
            // The code under a missing cell may be any number.
            const auto last = static_cast<uint16_t>(chunk.dictionary->length - 1);
            std::ranges::transform(std::span(chunk.GetValues<uint16_t>(1) + first, keys.size()), keys.begin(),
                                   [=](uint16_t code) { return own[std::min(code, last)]; });
            forEachMissing(chunk, first, keys.size(), [&](size_t row) { keys[row] = ranks.front(); });
        } else {
            std::copy_n(own + first, keys.size(), keys.begin());
        }
    };
    return ColumnKeys{{table, ranked.greatest, fill}, ranked.ranks.front()};
}

} // namespace

Result<ColumnKeys> keysOfColumn(const TablePtr& table, int column, Progress& progress)
{
    const ColumnType type = table->column(column).type;
    if (holdsBytes(type))
        return keysOfTexts(table, column, progress);
    ARROW_ASSIGN_OR_RAISE(
        RowKeys keys, (type == ColumnType::Double ? keysOfDoubles : keysOfIntegers)(table, column, progress));
    return ColumnKeys{std::move(keys)};
}

} // namespace casement
