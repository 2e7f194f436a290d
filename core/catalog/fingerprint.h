#pragma once

#include "core/catalog/state.h"

namespace casement {

/// Identifies what a load read by its content, so that a renamed copy is known too.
Deliveries deliveriesOf(const Volume& volume, const QStringList& paths, const ImportReport& report);

Deliveries deliveriesOf(const QByteArray& text, const QString& name);

} // namespace casement
