#pragma once

#include "core/actions/action.h"

namespace casement {

/// The name=value pairs of a SAS statement, taken one by one under any of their spellings.
class Statement {
public:
    explicit Statement(const QVariantMap& pairs);

    bool has(const QString& name) const { return m_pairs.contains(name); }
    /// Invalid if it is not there. Names are in lower case.
    QVariant take(const QStringList& names);
    /// Moves a value, if it is there, to an action's arguments.
    void move(const QStringList& names, QVariantMap& arguments, const QString& parameter);
    /// Refuses what has not been taken.
    Status finish() const;

private:
    QVariantMap m_pairs;
};

} // namespace casement
