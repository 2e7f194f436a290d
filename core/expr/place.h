#pragma once

#include "core/base/result.h"

namespace casement::expr {

/// A stretch of an expression's text.
struct Span {
    qsizetype begin = 0;
    qsizetype end = 0;

    QString in(const QString& text) const { return text.mid(begin, end - begin); }
};

/// Says where an error is, in its message and for placeOf(), unless it says so already.
Status at(const Span& span, const Status& status);

std::optional<Span> placeOf(const Status& status);

} // namespace casement::expr
