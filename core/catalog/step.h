#pragma once

#include "core/catalog/state.h"

namespace casement {

/// One change to the catalog, which can be taken back and made again.
class Step {
public:
    enum Way { Back, Forth };

    Step(QString description, const CatalogState& before, const CatalogState& after);

    const QString& description() const { return m_description; }
    bool isEmpty() const { return m_tables.empty() && m_caslibs.empty(); }
    /// About how much memory only this step holds on to.
    int64_t byteCount() const { return m_bytes; }

    /// Refuses if another program has changed the same things since.
    Status take(Way way, CatalogState& state) const;

private:
    // Each pair is indexed by Way.
    using CaslibChange = std::array<std::optional<Caslib>, 2>;
    using TableChange = std::array<EntryPtr, 2>;

    QString m_description;
    QMap<QString, CaslibChange> m_caslibs;
    QMap<QString, TableChange> m_tables;
    int64_t m_bytes = 0;
};

} // namespace casement
