#include "core/base/parameters.h"

#include "core/base/names.h"

#include <QRegularExpression>

namespace casement {
namespace {

using Kind = Parameter::Kind;

bool isList(const QVariant& value)
{
    return value.typeId() == QMetaType::QVariantList || value.typeId() == QMetaType::QStringList;
}

bool isMap(const QVariant& value)
{
    return value.typeId() == QMetaType::QVariantMap;
}

Result<QVariant> checkFlag(const QString& name, const QString& text)
{
    if (QStringList{"true", "yes", "1"}.contains(text, Qt::CaseInsensitive))
        return QVariant(true);
    if (QStringList{"false", "no", "0"}.contains(text, Qt::CaseInsensitive))
        return QVariant(false);
    return refuse("%1 takes true or false, not \"%2\".", name, excerpt(text));
}

Result<QVariant> checkCount(const QString& name, const QString& text)
{
    static const QRegularExpression pattern("^(?:(\\d{1,18})|(\\d{1,9}) ?([KMG])B?)$");
    const QRegularExpressionMatch match = pattern.match(text.trimmed().toUpper());
    if (!match.hasMatch())
        return refuse("%1 takes a whole number from 0, not \"%2\".", name, excerpt(text));
    if (match.hasCaptured(1))
        return QVariant(match.captured(1).toLongLong());
    return QVariant(match.captured(2).toLongLong() << (10 * (QString("KMG").indexOf(match.captured(3)) + 1)));
}

Result<QVariant> checkChoice(const Parameter& parameter, const QString& text)
{
    for (const QString& choice : parameter.choices) {
        if (sameName(choice, text))
            return QVariant(choice);
    }
    return refuse("%1 takes one of %2, not \"%3\".", parameter.name, parameter.choices.join(", "),
                  excerpt(text));
}

Result<QVariant> checkOne(const Parameter& parameter, const QVariant& value)
{
    if (parameter.fields) {
        if (isList(value) && !value.toList().isEmpty())
            return refuse("%1 takes name=value pairs.", parameter.name);
        const QVariantMap given = isMap(value) || isList(value)
                                      ? value.toMap()
                                      : QVariantMap{{parameter.fields->front().name, value}};
        const Result<QVariantMap> checked = checkArguments(given, *parameter.fields);
        ARROW_RETURN_NOT_OK(within(parameter.name, checked.status()));
        return QVariant(*checked);
    }
    if (isList(value) || isMap(value))
        return refuse("%1 takes a single value.", parameter.name);
    switch (parameter.kind) {
    case Kind::Flag: return checkFlag(parameter.name, value.toString());
    case Kind::Count:
    case Kind::CountList: return checkCount(parameter.name, value.toString());
    default:
        return parameter.choices.isEmpty() ? QVariant(value.toString())
                                           : checkChoice(parameter, value.toString());
    }
}

/// CAS also writes a list of groups as {a={...}, b={...}}, with each one's first field in front.
QVariantList itemsOf(const Parameter& parameter, const QVariant& value)
{
    if (isList(value))
        return value.toList();
    const QVariantMap keyed = value.toMap();
    if (!parameter.fields || keyed.isEmpty() || !std::ranges::all_of(keyed, isMap))
        return {value};
    QVariantList items;
    for (const auto& [key, fields] : keyed.asKeyValueRange()) {
        QVariantMap item = fields.toMap();
        item.insert(parameter.fields->front().name, key);
        items.append(item);
    }
    return items;
}

Result<QVariant> checkValue(const Parameter& parameter, const QVariant& value)
{
    if (!parameter.isList())
        return checkOne(parameter, value);
    QVariantList items = itemsOf(parameter, value);
    for (QVariant& item : items) {
        ARROW_ASSIGN_OR_RAISE(item, checkOne(parameter, item));
    }
    return QVariant(items);
}

} // namespace

Parameter Parameter::flag(const QString& name, const char* help, const QVariant& byDefault)
{
    return {name, Kind::Flag, help, byDefault};
}

Parameter Parameter::count(const QString& name, const char* help, const QVariant& byDefault)
{
    return {name, Kind::Count, help, byDefault};
}

Parameter Parameter::text(const QString& name, const char* help)
{
    return {name, Kind::Text, help};
}

Parameter Parameter::choice(const QString& name, const char* help, const QStringList& choices)
{
    return {.name = name, .kind = Kind::Choice, .help = help, .choices = choices};
}

Parameter Parameter::textList(const QString& name, const char* help)
{
    return {name, Kind::TextList, help};
}

Parameter Parameter::group(const QString& name, const char* help, const Parameters& fields)
{
    return {.name = name, .kind = Kind::Group, .help = help, .fields = &fields};
}

Parameter Parameter::groupList(const QString& name, const char* help, const Parameters& fields)
{
    return {.name = name, .kind = Kind::GroupList, .help = help, .fields = &fields};
}

Parameter Parameter::alias(const QString& other) &&
{
    aliases.append(other);
    return std::move(*this);
}

Parameter Parameter::needed() &&
{
    required = true;
    return std::move(*this);
}

Parameter Parameter::hidden() &&
{
    secret = true;
    return std::move(*this);
}

const Parameter* findParameter(const Parameters& parameters, const QString& name)
{
    const auto found = std::ranges::find_if(parameters, [&](const Parameter& parameter) {
        return sameName(parameter.name, name) || parameter.aliases.contains(name, Qt::CaseInsensitive);
    });
    return found == parameters.end() ? nullptr : &*found;
}

Result<QVariantMap> checkArguments(const QVariantMap& given, const Parameters& parameters)
{
    QVariantMap checked;
    for (const auto& [name, value] : given.asKeyValueRange()) {
        const Parameter* parameter = findParameter(parameters, name);
        if (!parameter) {
            QStringList known;
            for (const Parameter& each : parameters)
                known.append(each.name);
            return refuse("Unknown option %1.%2", excerpt(name), suggestion(name, known));
        }
        if (checked.contains(parameter->name))
            return refuse("%1 is given twice.", parameter->name);
        ARROW_ASSIGN_OR_RAISE(checked[parameter->name], checkValue(*parameter, value));
    }
    for (const Parameter& parameter : parameters) {
        if (parameter.required && !checked.contains(parameter.name))
            return refuse("%1 is required.", parameter.name);
    }
    return checked;
}

Arguments::Arguments(QVariantMap checked, const Parameters& parameters)
    : m_values(std::move(checked)), m_parameters(&parameters)
{
}

Arguments Arguments::group(const QString& name) const
{
    return {value(name).toMap(), *findParameter(*m_parameters, name)->fields};
}

std::vector<Arguments> Arguments::groupList(const QString& name) const
{
    std::vector<Arguments> groups;
    for (const QVariant& item : value(name).toList())
        groups.emplace_back(item.toMap(), *findParameter(*m_parameters, name)->fields);
    return groups;
}

QVariant Arguments::value(const QString& name) const
{
    return m_values.value(name, findParameter(*m_parameters, name)->byDefault);
}

} // namespace casement
