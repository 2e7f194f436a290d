#include "core/table/numberloops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/table/numberloops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace casement::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::CappedTag<T, 8>;
using Reals = hn::Vec<Tag<double>>;

/// The last vector is filled up with `filler`.
template <typename T, typename Visit>
HWY_INLINE void forEachVector(std::span<const T> values, T filler, Visit visit)
{
    const Tag<T> tag;
    size_t at = 0;
    for (; at + hn::Lanes(tag) <= values.size(); at += hn::Lanes(tag))
        visit(hn::LoadU(tag, values.data() + at), hn::Lanes(tag));
    if (const size_t rest = values.size() - at; rest > 0)
        visit(hn::LoadNOr(hn::Set(tag, filler), tag, values.data() + at, rest), rest);
}

template <typename T>
Extremes<T> extremes(std::span<const T> values)
{
    auto least = hn::Set(Tag<T>(), values.front());
    auto greatest = least;
    forEachVector(values, values.front(), [&](auto vector, size_t) HWY_ATTR {
        least = hn::Min(least, vector);
        greatest = hn::Max(greatest, vector);
    });
    return {hn::ReduceMin(Tag<T>(), least), hn::ReduceMax(Tag<T>(), greatest)};
}

int64_t integerSum(std::span<const int64_t> values)
{
    auto sums = hn::Zero(Tag<int64_t>());
    forEachVector<int64_t>(values, 0, [&](auto vector, size_t) HWY_ATTR { sums = hn::Add(sums, vector); });
    return hn::ReduceSum(Tag<int64_t>(), sums);
}

CarefulSum realSum(std::span<const double> values)
{
    const Tag<double> tag;
    Reals rounded = hn::Zero(tag);
    Reals lost = rounded;
    forEachVector(values, 0.0, [&](Reals vector, size_t) HWY_ATTR {
        const Reals next = hn::Add(rounded, vector);
        const Reals added = hn::Sub(next, rounded);
        lost = hn::Add(lost, hn::Add(hn::Sub(rounded, hn::Sub(next, added)), hn::Sub(vector, added)));
        rounded = next;
    });
    CarefulSum sum{0, hn::ReduceSum(tag, lost)};
    for (size_t lane = 0; lane < hn::Lanes(tag); ++lane)
        sum.add(hn::ExtractLane(rounded, lane));
    return sum;
}

template <typename T>
PowerSums powerSums(std::span<const T> values, double centre)
{
    const Tag<double> tag;
    Reals firsts = hn::Zero(tag);
    Reals squares = firsts;
    Reals cubes = firsts;
    Reals fourths = firsts;
    forEachVector<T>(values, 0, [&](auto vector, size_t count) HWY_ATTR {
        Reals deviation;
        if constexpr (std::is_integral_v<T>)
            deviation = hn::ConvertTo(tag, vector);
        else
            deviation = vector;
        deviation = hn::IfThenElseZero(hn::FirstN(tag, count), hn::Sub(deviation, hn::Set(tag, centre)));
        const Reals square = hn::Mul(deviation, deviation);
        firsts = hn::Add(firsts, deviation);
        squares = hn::Add(squares, square);
        cubes = hn::MulAdd(square, deviation, cubes);
        fourths = hn::MulAdd(square, square, fourths);
    });
    return {hn::ReduceSum(tag, firsts), hn::ReduceSum(tag, squares), hn::ReduceSum(tag, cubes),
            hn::ReduceSum(tag, fourths)};
}

bool anyNaN(std::span<const double> values)
{
    auto found = hn::MaskFalse(Tag<double>());
    forEachVector(values, 0.0,
                  [&](Reals vector, size_t) HWY_ATTR { found = hn::Or(found, hn::IsNaN(vector)); });
    return !hn::AllFalse(Tag<double>(), found);
}

bool fractions(std::span<const double> values, double scale)
{
    const Tag<double> tag;
    const Reals scales = hn::Set(tag, scale);
    auto other = hn::MaskFalse(tag);
    forEachVector(values, 0.0, [&](Reals vector, size_t) HWY_ATTR {
        other = hn::Or(other, hn::Ne(hn::Div(hn::Round(hn::Mul(vector, scales)), scales), vector));
    });
    return hn::AllFalse(tag, other);
}

} // namespace

} // namespace casement::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace casement {

HWY_EXPORT(integerSum);
HWY_EXPORT(realSum);
HWY_EXPORT(fractions);
HWY_EXPORT(anyNaN);

Extremes<int64_t> extremesOf(std::span<const int64_t> values)
{
    HWY_EXPORT_T(Loop, extremes<int64_t>);
    return HWY_DYNAMIC_DISPATCH_T(Loop)(values);
}

Extremes<double> extremesOf(std::span<const double> values)
{
    HWY_EXPORT_T(Loop, extremes<double>);
    return HWY_DYNAMIC_DISPATCH_T(Loop)(values);
}

CarefulSum sumOf(std::span<const double> values)
{
    return HWY_DYNAMIC_DISPATCH(realSum)(values);
}

int64_t sumOf(std::span<const int64_t> values)
{
    return HWY_DYNAMIC_DISPATCH(integerSum)(values);
}

PowerSums powerSumsOf(std::span<const int64_t> values, double centre)
{
    HWY_EXPORT_T(Loop, powerSums<int64_t>);
    return HWY_DYNAMIC_DISPATCH_T(Loop)(values, centre);
}

PowerSums powerSumsOf(std::span<const double> values, double centre)
{
    HWY_EXPORT_T(Loop, powerSums<double>);
    return HWY_DYNAMIC_DISPATCH_T(Loop)(values, centre);
}

bool hasNaN(std::span<const double> values)
{
    return HWY_DYNAMIC_DISPATCH(anyNaN)(values);
}

bool areFractions(std::span<const double> values, double scale)
{
    return HWY_DYNAMIC_DISPATCH(fractions)(values, scale);
}

} // namespace casement
#endif
