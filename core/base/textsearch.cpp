#include "core/base/textsearch.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/textsearch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace casement::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<uint8_t, 64>;

HWY_INLINE auto holds(const char* text, char wanted)
{
    return hn::Eq(hn::LoadU(Tag(), reinterpret_cast<const uint8_t*>(text)),
                  hn::Set(Tag(), static_cast<uint8_t>(wanted)));
}

/// Compares in full only where four bytes spread over `wanted` are in their places.
size_t find(std::string_view text, std::string_view wanted, size_t from)
{
    const size_t last = wanted.size() - 1;
    for (const size_t lanes = hn::Lanes(Tag()); from + last + lanes <= text.size(); from += lanes) {
        const auto probe = [&](size_t place)
                               HWY_ATTR { return holds(text.data() + from + place, wanted[place]); };
        const auto likely =
            hn::And(hn::And(probe(0), probe(last / 3)), hn::And(probe(last - last / 3), probe(last)));
        if (hn::AllFalse(Tag(), likely))
            continue;
        uint64_t places = 0;
        hn::StoreMaskBits(Tag(), likely, reinterpret_cast<uint8_t*>(&places));
        for (; places != 0; places &= places - 1) {
            if (const size_t at = from + std::countr_zero(places);
                std::memcmp(text.data() + at, wanted.data(), wanted.size()) == 0)
                return at;
        }
    }
    return text.find(wanted, from);
}

int64_t countEnds(std::string_view text)
{
    size_t count = 0;
    size_t at = 0;
    for (const size_t lanes = hn::Lanes(Tag()); at + lanes < text.size(); at += lanes) {
        const char* const bytes = text.data() + at;
        count += hn::CountTrue(
            Tag(), hn::Or(holds(bytes, '\n'), hn::AndNot(holds(bytes + 1, '\n'), holds(bytes, '\r'))));
    }
    for (; at < text.size(); ++at)
        count += text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")) ? 1 : 0;
    return static_cast<int64_t>(count);
}

} // namespace

} // namespace casement::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace casement {

HWY_EXPORT(find);
HWY_EXPORT(countEnds);

size_t findText(std::string_view text, std::string_view wanted, size_t from)
{
    return wanted.size() < 2 ? text.find(wanted, from) : HWY_DYNAMIC_DISPATCH(find)(text, wanted, from);
}

int64_t countLineEnds(std::string_view text)
{
    return HWY_DYNAMIC_DISPATCH(countEnds)(text);
}

} // namespace casement
#endif
