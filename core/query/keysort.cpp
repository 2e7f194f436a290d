#include "core/query/keysort.h"

#include "core/base/parallel.h"
#include "core/table/textorder.h"

#include <QtEndian>

#include <hwy/contrib/sort/vqsort.h>

namespace casement {
namespace {

uint64_t wordAt(std::string_view text, size_t offset)
{
    std::array<char, 8> word{' ', ' ', ' ', ' ', ' ', ' ', ' ', ' '};
    if (offset < text.size())
        text.copy(word.data(), word.size(), offset);
    return qFromBigEndian<quint64>(word.data());
}

} // namespace

Status sortKeyed(std::span<KeyedIndex> items, Progress& progress)
{
    using Part = std::span<hwy::uint128_t>;
    static_assert(sizeof(KeyedIndex) == sizeof(hwy::uint128_t) && std::endian::native == std::endian::little);
    const Part whole(reinterpret_cast<hwy::uint128_t*>(items.data()), items.size());
    if (whole.size() < 100'000) {
        hwy::VQSort(whole.data(), whole.size(), hwy::SortAscending());
        return Status::OK();
    }
    // Parts are halved at their median until each core has one, and none takes long to cancel.
    std::vector<Part> parts{whole};
    while (std::ssize(parts) < coreCount() || parts.front().size() > 8'000'000) {
        std::vector<Part> halves(2 * parts.size());
        ARROW_RETURN_NOT_OK(parallelFor(parts.size(), [&](size_t index) {
            const Part part = parts[index];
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

/// Sorts by the first eight bytes, then each run of ties by the next eight, and so on.
Result<std::vector<uint64_t>> rankTexts(std::span<const std::string_view> texts, Progress& progress)
{
    std::vector<KeyedIndex> items(texts.size());
    for (size_t index = 0; index < items.size(); ++index)
        items[index].index = index;
    std::vector<bool> startsRun(items.size());
    struct Ties {
        std::span<KeyedIndex> items;
        size_t offset;
    };
    for (std::vector<Ties> open{{items, 0}}; !open.empty();) {
        ARROW_RETURN_NOT_OK(progress.check());
        const auto [ties, offset] = open.back();
        open.pop_back();
        bool goesOn = false;
        for (KeyedIndex& item : ties) {
            item.key = wordAt(texts[item.index], offset);
            goesOn |= texts[item.index].size() > offset + 8;
        }
        if (!std::ranges::is_sorted(ties, {}, &KeyedIndex::key))
            ARROW_RETURN_NOT_OK(sortKeyed(ties, progress));
        for (size_t begin = 0, end = 1; begin < ties.size(); begin = end++) {
            while (end < ties.size() && ties[end].key == ties[begin].key)
                ++end;
            startsRun[&ties[begin] - items.data()] = true;
            if (goesOn && end - begin > 1)
                open.push_back({ties.subspan(begin, end - begin), offset + 8});
        }
    }
    std::vector<uint64_t> ranks(items.size());
    uint64_t runs = 0;
    for (size_t place = 0; place < items.size(); ++place) {
        runs += startsRun[place] ? 1 : 0;
        ranks[items[place].index] = runs - 1;
    }
    return ranks;
}

} // namespace casement
