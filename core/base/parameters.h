#pragma once

#include "core/base/result.h"

#include <QVariantMap>

#include <vector>

namespace casement {

struct Parameter;
using Parameters = std::vector<Parameter>;

/// The one declaration of an option. Scripts, --help and tooltips all read it.
struct Parameter {
    enum class Kind {
        Flag,
        Count,     ///< A whole number from 0, with an optional K, M or G.
        CountList, ///< A lone count is a list of one.
        Text,
        Choice,   ///< One of `choices`.
        TextList, ///< A lone text is a list of one.
        Group,    ///< Named `fields`. A lone text sets the first of them.
        GroupList
    };

    QString name;
    Kind kind;
    const char* help;
    QVariant byDefault;
    QStringList aliases;
    QStringList choices;
    const Parameters* fields = nullptr;
    bool required = false;
    /// Its value is never printed or stored.
    bool secret = false;

    static Parameter flag(const QString& name, const char* help, const QVariant& byDefault = false);
    static Parameter count(const QString& name, const char* help, const QVariant& byDefault = {});
    static Parameter text(const QString& name, const char* help);
    static Parameter choice(const QString& name, const char* help, const QStringList& choices);
    static Parameter textList(const QString& name, const char* help);
    static Parameter group(const QString& name, const char* help, const Parameters& fields);
    static Parameter groupList(const QString& name, const char* help, const Parameters& fields);

    bool isList() const
    {
        return kind == Kind::CountList || kind == Kind::TextList || kind == Kind::GroupList;
    }

    Parameter alias(const QString& other) &&;
    Parameter needed() &&;
    Parameter hidden() &&;
};

const Parameter* findParameter(const Parameters& parameters, const QString& name);

/// Checks `given` against the declarations, and returns it with their spellings and types.
Result<QVariantMap> checkArguments(const QVariantMap& given, const Parameters& parameters);

/// Checked arguments, read with their declared defaults.
class Arguments {
public:
    Arguments(QVariantMap checked, const Parameters& parameters);

    bool has(const QString& name) const { return m_values.contains(name); }
    bool flag(const QString& name) const { return value(name).toBool(); }
    int64_t count(const QString& name) const { return value(name).toLongLong(); }
    QString text(const QString& name) const { return value(name).toString(); }
    QVariantList countList(const QString& name) const { return value(name).toList(); }
    QStringList textList(const QString& name) const { return value(name).toStringList(); }
    Arguments group(const QString& name) const;
    std::vector<Arguments> groupList(const QString& name) const;
    const QVariantMap& values() const { return m_values; }
    /// Other checked values of the same parameters.
    Arguments with(QVariantMap values) const { return {std::move(values), *m_parameters}; }

private:
    QVariant value(const QString& name) const;

    QVariantMap m_values;
    const Parameters* m_parameters;
};

} // namespace casement
