#include "core/actions/script/statement.h"

namespace casement {

Statement::Statement(const QVariantMap& pairs)
{
    for (const auto& [name, value] : pairs.asKeyValueRange())
        m_pairs.insert(name.toLower(), value);
}

QVariant Statement::take(const QStringList& names)
{
    for (const QString& name : names) {
        if (has(name))
            return m_pairs.take(name);
    }
    return {};
}

void Statement::move(const QStringList& names, QVariantMap& arguments, const QString& parameter)
{
    if (const QVariant value = take(names); value.isValid())
        arguments[parameter] = value;
}

Status Statement::finish() const
{
    return m_pairs.isEmpty() ? Status::OK() : refuse("Unknown option %1.", excerpt(m_pairs.firstKey()));
}

} // namespace casement
