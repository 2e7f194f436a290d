#include "core/query/keysort.h"

#include "core/base/parallel.h"

#include <QtEndian>

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>

namespace casement {
namespace {

/// Less than this is not worth a second thread.
constexpr size_t manyItems = 100'000;

template <typename T>
Status sortOnAllCores(std::span<T> whole, Progress& progress)
{
    if (whole.size() < manyItems) {
        hwy::VQSort(whole.data(), whole.size(), hwy::SortAscending());
        return Status::OK();
    }
    // Parts are halved at their median until each core has one, and none takes long to cancel.
    std::vector<std::span<T>> parts{whole};
    while (std::ssize(parts) < coreCount() || parts.front().size() > 8'000'000) {
        std::vector<std::span<T>> halves(2 * parts.size());
        ARROW_RETURN_NOT_OK(parallelFor(parts.size(), [&](size_t index) {
            const std::span<T> part = parts[index];
            hwy::VQSelect(part.data(), part.size(), part.size() / 2, hwy::SortAscending());
            halves[2 * index] = part.first(part.size() / 2);
            halves[2 * index + 1] = part.subspan(part.size() / 2);
            return progress.check();
        }));
        parts = std::move(halves);
    }
    progress.restart(std::ssize(parts));
    return parallelFor(parts.size(), [&](size_t index) {
        hwy::VQSort(parts[index].data(), parts[index].size(), hwy::SortAscending());
        return progress.step();
    });
}

/// The items must be in the order of their indexes.
Status sortKeyed(std::span<KeyedIndex> items, Progress& progress)
{
    static_assert(sizeof(KeyedIndex) == sizeof(hwy::uint128_t) && std::endian::native == std::endian::little);
    if (std::ranges::is_sorted(items, {}, &KeyedIndex::key))
        return Status::OK();
    return sortOnAllCores(std::span(reinterpret_cast<hwy::uint128_t*>(items.data()), items.size()), progress);
}

uint64_t wordAt(std::string_view text, size_t offset)
{
    if (offset + 8 <= text.size())
        return qFromBigEndian<quint64>(text.data() + offset);
    std::array<char, 8> word{' ', ' ', ' ', ' ', ' ', ' ', ' ', ' '};
    if (offset < text.size())
        text.copy(word.data(), word.size(), offset);
    return qFromBigEndian<quint64>(word.data());
}

/// Sorts by the first eight bytes, then each run of ties by the next eight, and so on.
class TextSorter {
public:
    /// Texts that are equal before `offset`.
    struct Ties {
        std::span<KeyedIndex> items;
        size_t offset;
    };

    std::span<const std::string_view> texts;
    std::span<KeyedIndex> items;
    /// By place: 1 where a text differs from the one before.
    std::span<uint8_t> startsRun;
    Progress& progress;

    /// Cores share the work of a long run, and take the short ones each for itself.
    Status run() const
    {
        std::vector<Ties> shortRuns;
        const auto finishShortRuns = [&] {
            const Status status = parallelFor(
                shortRuns.size(), [&](size_t index) { return finish(shortRuns[index]); },
                items.size() < manyItems ? 1 : coreCount());
            shortRuns.clear();
            return status;
        };
        for (std::vector<Ties> open{{items, 0}}; !open.empty();) {
            const Ties ties = open.back();
            open.pop_back();
            ARROW_RETURN_NOT_OK(split(ties, [&](const Ties& left) {
                (left.items.size() < manyItems ? shortRuns : open).push_back(left);
                return shortRuns.size() < manyItems ? Status::OK() : finishShortRuns();
            }));
        }
        return finishShortRuns();
    }

private:
    Status finish(const Ties& whole) const
    {
        for (std::vector<Ties> open{whole}; !open.empty();) {
            const Ties ties = open.back();
            open.pop_back();
            ARROW_RETURN_NOT_OK(split(ties, [&](const Ties& left) {
                open.push_back(left);
                return Status::OK();
            }));
        }
        return Status::OK();
    }

    /// Sorts by one more word, and passes on the ties that are left.
    template <typename Pass>
    Status split(const Ties& ties, Pass pass) const
    {
        const std::span<KeyedIndex> run = ties.items;
        std::atomic<bool> goesOn = false;
        const auto readWords = [&](size_t begin, size_t end) {
            size_t longest = 0;
            for (KeyedIndex& item : run.subspan(begin, end - begin)) {
                item.key = wordAt(texts[item.index], ties.offset);
                longest = std::max(longest, texts[item.index].size());
            }
            if (longest > ties.offset + 8)
                goesOn = true;
            return progress.check();
        };
        ARROW_RETURN_NOT_OK(run.size() < manyItems ? readWords(0, run.size())
                                                   : parallelRanges(run.size(), readWords));
        ARROW_RETURN_NOT_OK(sortKeyed(run, progress));
        for (size_t begin = 0, end = 1; begin < run.size(); begin = end++) {
            while (end < run.size() && run[end].key == run[begin].key)
                ++end;
            startsRun[&run[begin] - items.data()] = 1;
            if (goesOn && end - begin > 1)
                ARROW_RETURN_NOT_OK(pass(Ties{run.subspan(begin, end - begin), ties.offset + 8}));
        }
        return Status::OK();
    }
};

} // namespace

Status sortKeys(std::span<uint64_t> keys, Progress& progress)
{
    return std::ranges::is_sorted(keys) ? Status::OK() : sortOnAllCores(keys, progress);
}

Result<SortedRows> SortedRows::of(const RowKeys& keys, Progress& progress)
{
    const Table& table = *keys.table;
    SortedRows sorted;
    for (const BatchPtr& batch : table.batches())
        sorted.m_rowBits = std::max<int>(sorted.m_rowBits, std::bit_width<uint64_t>(batch->rows - 1));
    sorted.m_indexBits = sorted.m_rowBits + std::bit_width(table.batches().size());

    const auto listRows = [&]<typename Item>(BulkArray<Item>& items, auto itemFor) -> Status {
        ARROW_ASSIGN_OR_RAISE(items, BulkArray<Item>::make(table.rowCount()));
        return parallelFor(table.batches().size(), [&](size_t batch) {
            keys.forEachStretch(batch, [&](int64_t first, std::span<const uint64_t> stretch) {
                Item* out = &items[table.firstRowOf(batch) + first];
                uint64_t index = (batch << sorted.m_rowBits) + first;
                for (const uint64_t key : stretch)
                    *out++ = itemFor(key, index++);
            });
            return progress.check();
        });
    };
    if (std::bit_width(keys.greatest) + sorted.m_indexBits <= 64) {
        ARROW_RETURN_NOT_OK(
            listRows(sorted.m_packed, [bits = sorted.m_indexBits](uint64_t key, uint64_t index) {
                return key << bits | index;
            }));
        ARROW_RETURN_NOT_OK(sortKeys(sorted.m_packed, progress));
    } else {
        ARROW_RETURN_NOT_OK(
            listRows(sorted.m_wide, [](uint64_t key, uint64_t index) { return KeyedIndex{index, key}; }));
        ARROW_RETURN_NOT_OK(sortKeyed(sorted.m_wide, progress));
    }
    return sorted;
}

Result<BulkArray<Pick>> SortedRows::roomForPicks() const
{
    if (m_wide.empty() && !m_packed.empty())
        return m_packed.reused<Pick>(m_packed.size());
    return BulkArray<Pick>::make(m_wide.size());
}

Result<TextRanks> rankTexts(std::span<const std::string_view> texts, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const auto items, BulkArray<KeyedIndex>::make(texts.size()));
    ARROW_ASSIGN_OR_RAISE(const auto startsRun, BulkArray<uint8_t>::make(texts.size()));
    for (size_t index = 0; index < items.size(); ++index)
        items[index].index = index;
    ARROW_RETURN_NOT_OK((TextSorter{texts, items, startsRun, progress}.run()));

    ARROW_ASSIGN_OR_RAISE(const auto ranks, BulkArray<uint64_t>::make(texts.size()));
    uint64_t runs = 0;
    for (size_t place = 0; place < items.size(); ++place) {
        runs += startsRun[place];
        ranks[items[place].index] = runs - 1;
    }
    return TextRanks{ranks, runs - 1};
}

} // namespace casement
