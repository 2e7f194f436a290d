#pragma once

#include "core/actions/action.h"

namespace casement {

/// The addresses of files, as a caslib and paths in it.
struct Location {
    Caslib caslib;
    bool isNew = false;
    QStringList paths;

    /// In a caslib that reaches them all, or else in a new one for their folder.
    static Location of(const QStringList& files, const CatalogState& state);

    /// `arguments` with the caslib and the paths.
    QVariantMap source(QVariantMap arguments) const;
    /// `state`, with the caslib.
    CatalogState within(CatalogState state) const;
    /// `actions`, after one that adds the caslib if it is new.
    std::vector<Action> before(std::vector<Action> actions) const;
};

} // namespace casement
