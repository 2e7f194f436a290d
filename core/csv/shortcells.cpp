#include "core/csv/shortcells.h"

#include "core/csv/quickparse.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/csv/shortcells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace casement::csv::HWY_NAMESPACE {
namespace {

#if HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;
using quick::eachByte;

// A lane for each cell.
using Tag = hn::CappedTag<uint64_t, 8>;
using Words = hn::Vec<Tag>;
using Truths = hn::Mask<Tag>;

HWY_INLINE Words all(uint64_t value)
{
    return hn::Set(Tag(), value);
}

HWY_INLINE Truths isBelow(Words small, uint64_t bound)
{
    const hn::RebindToSigned<Tag> tag;
    return hn::RebindMask(Tag(), hn::Lt(hn::BitCast(tag, small), hn::BitCast(tag, all(bound))));
}

HWY_INLINE Words nonDigits(Words digits)
{
    return hn::And(hn::Or(hn::Add(digits, all(eachByte(0x76))), digits), all(eachByte(0x80)));
}

HWY_INLINE Words valueOfDigits(Words digits)
{
    const hn::Repartition<int16_t, Tag> shorts;
    const auto twos =
        hn::SatWidenMulPairwiseAdd(shorts, hn::BitCast(hn::Repartition<uint8_t, Tag>(), digits),
                                   hn::BitCast(hn::Repartition<int8_t, Tag>(), all(0x010a010a010a010a)));
    const Words fours =
        hn::BitCast(Tag(), hn::WidenMulPairwiseAdd(hn::Repartition<int32_t, Tag>(), twos,
                                                   hn::BitCast(shorts, all(0x0001006400010064))));
    const hn::Repartition<uint32_t, Tag> halves;
    return hn::Add(hn::MulEven(hn::BitCast(halves, fours), hn::BitCast(halves, all(10'000))),
                   hn::ShiftRight<32>(fours));
}

/// For integers below 2^52, which not every instruction set converts by itself.
HWY_INLINE auto asReals(Words integers)
{
    const hn::Rebind<double, Tag> tag;
    return hn::Sub(hn::BitCast(tag, hn::Or(integers, all(std::bit_cast<uint64_t>(0x1p52)))),
                   hn::Set(tag, 0x1p52));
}

/// Cells without their signs, each at the end of its word with zeros before it.
struct Unsigned {
    Words digits;
    Words count;
    Truths negative;
    /// Of one to eight bytes, with no leading zero.
    Truths fits;
};

HWY_INLINE Unsigned withoutSigns(Words texts, Words sizes)
{
    const Truths negative = hn::Eq(hn::And(texts, all(0xff)), all('-'));
    const Words count = hn::Add(sizes, hn::VecFromMask(Tag(), negative));
    const Words digits =
        hn::Xor(hn::IfThenElse(negative, hn::ShiftRight<8>(texts), texts), all(eachByte('0')));
    const Truths startsWithZero =
        hn::Eq(hn::Or(hn::And(digits, all(0xff)), hn::And(nonDigits(digits), all(0x8000))), all(0));
    const Truths unfit = hn::Or(isBelow(count, 1), hn::AndNot(isBelow(count, 2), startsWithZero));
    const Words shift = hn::And(hn::ShiftLeft<3>(hn::Sub(all(8), count)), all(63));
    return {hn::Shl(digits, shift), count, negative, hn::AndNot(unfit, isBelow(sizes, 9))};
}

/// `convert` gives the values' bits, and narrows `fits` to the cells that it could read.
template <typename Convert>
HWY_INLINE Stretch readStretch(const Cells& cells, size_t first, void* values, Convert convert)
{
    const size_t rows = std::min(stretchRows, cells.count - first);
    HWY_ALIGN uint64_t texts[stretchRows];
    HWY_ALIGN uint64_t sizes[stretchRows];
    HWY_UNROLL(4)
    for (size_t row = 0; row < rows; ++row) {
        const std::string_view cell = cells.raw(first + row);
        texts[row] = qFromLittleEndian<quint64>(cell.data());
        sizes[row] = cell.size();
    }
    for (size_t row = rows; row < stretchRows; ++row)
        texts[row] = sizes[row] = 0;

    const auto bitsOf = [](Truths truths) HWY_ATTR {
        uint64_t bits = 0;
        hn::StoreMaskBits(Tag(), truths, reinterpret_cast<uint8_t*>(&bits));
        return bits;
    };
    uint64_t empty = 0;
    uint64_t read = 0;
    for (size_t row = 0; row < rows; row += hn::Lanes(Tag())) {
        const Words size = hn::Load(Tag(), sizes + row);
        Unsigned lanes = withoutSigns(hn::Load(Tag(), texts + row), size);
        const Words bits = convert(lanes);
        hn::StoreU(hn::IfThenElseZero(lanes.fits, bits), Tag(), static_cast<uint64_t*>(values) + row);
        empty |= bitsOf(hn::Eq(size, all(0))) << row;
        read |= bitsOf(lanes.fits) << row;
    }
    const uint64_t present = allPending(cells, first).pending;
    return {empty & present, ~(empty | read) & present};
}

Stretch readIntegers(const Cells& cells, size_t first, int64_t* values)
{
    return readStretch(cells, first, values, [](Unsigned& lanes) HWY_ATTR {
        lanes.fits = hn::And(lanes.fits, hn::Eq(nonDigits(lanes.digits), all(0)));
        const Words size = valueOfDigits(lanes.digits);
        return hn::IfThenElse(lanes.negative, hn::Sub(all(0), size), size);
    });
}

Stretch readReals(const Cells& cells, size_t first, char mark, double* values)
{
    return readStretch(cells, first, values, [marks = eachByte(mark ^ '0')](Unsigned& lanes) HWY_ATTR {
        // A digit 1 where the mark is, which read as a number is the power of ten to divide by.
        const Words one = hn::ShiftRight<7>(nonDigits(lanes.digits));
        const Words before = hn::Sub(one, all(1));
        const Words markByte = hn::Sub(hn::ShiftLeft<8>(one), one);
        const Truths whole = hn::Eq(one, all(0));
        const Words faults =
            hn::Or(hn::And(one, before), hn::And(hn::Xor(lanes.digits, all(marks)), markByte));
        const Truths loneMark = hn::AndNot(whole, isBelow(lanes.count, 2));
        const Truths minusZero = hn::And(lanes.negative, hn::Eq(lanes.digits, all(0)));
        lanes.fits = hn::AndNot(hn::Or(loneMark, minusZero), hn::And(lanes.fits, hn::Eq(faults, all(0))));

        const Words closed = hn::Or(hn::ShiftLeft<8>(hn::And(lanes.digits, before)),
                                    hn::AndNot(hn::Or(before, markByte), lanes.digits));
        const auto size = hn::Div(asReals(valueOfDigits(hn::IfThenElse(whole, lanes.digits, closed))),
                                  asReals(hn::IfThenElse(whole, all(1), valueOfDigits(one))));
        return hn::Or(hn::BitCast(Tag(), size), hn::IfThenElseZero(lanes.negative, all(uint64_t{1} << 63)));
    });
}

#else

// This target's vectors cannot be split into bytes.
Stretch readIntegers(const Cells& cells, size_t first, int64_t* values)
{
    std::fill_n(values, stretchRows, 0);
    return findEmptyCells(cells, first);
}

Stretch readReals(const Cells& cells, size_t first, char, double* values)
{
    return readIntegers(cells, first, reinterpret_cast<int64_t*>(values));
}

#endif

} // namespace

} // namespace casement::csv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace casement::csv {

HWY_EXPORT(readIntegers);
HWY_EXPORT(readReals);

Stretch findEmptyCells(const Cells& cells, size_t first)
{
    const size_t rows = std::min(stretchRows, cells.count - first);
    uint64_t empty = 0;
    for (size_t row = first + rows; row-- > first;)
        empty = 2 * empty + (cells.raw(row).empty() ? 1 : 0);
    return {empty, ~empty & allPending(cells, first).pending};
}

Stretch readShortIntegers(const Cells& cells, size_t first, int64_t* values)
{
    return HWY_DYNAMIC_DISPATCH(readIntegers)(cells, first, values);
}

Stretch readShortReals(const Cells& cells, size_t first, char mark, double* values)
{
    return HWY_DYNAMIC_DISPATCH(readReals)(cells, first, mark, values);
}

} // namespace casement::csv
#endif
