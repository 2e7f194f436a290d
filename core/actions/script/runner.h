#pragma once

#include "core/actions/action.h"

namespace casement {

using ShowOutcome = std::function<void(const Action&, const Outcome&)>;

/// Asks for the secrets that a source wants, and tells whether there are any to try.
using SignIn = std::function<bool(const DataSource&)>;

/// Stops at the first error, which names its line.
Status runScript(const QString& script, Catalog& catalog, Progress& progress, const ShowOutcome& show,
                 const SignIn& signIn = {});

} // namespace casement
