#include "core/expr/place.h"

namespace casement::expr {
namespace {

class Place : public arrow::StatusDetail {
public:
    explicit Place(const Span& span) : span(span) {}

    const char* type_id() const override { return "casement.place"; }
    std::string ToString() const override { return std::to_string(span.begin); }

    Span span;
};

} // namespace

Status at(const Span& span, const Status& status)
{
    if (status.ok() || placeOf(status))
        return status;
    return within(phrase("At position %1", span.begin + 1), status).WithDetail(std::make_shared<Place>(span));
}

std::optional<Span> placeOf(const Status& status)
{
    const auto* place = dynamic_cast<const Place*>(status.detail().get());
    return place ? std::optional(place->span) : std::nullopt;
}

} // namespace casement::expr
