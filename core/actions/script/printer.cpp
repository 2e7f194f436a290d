#include "core/actions/script/printer.h"

#include <QRegularExpression>

namespace casement {
namespace {

using Kind = Parameter::Kind;

QString printText(const QString& text)
{
    // An editor would change these.
    static const QRegularExpression fragile(R"([\x00-\x08\x0b-\x1f\xa0\x{2028}\x{2029}])");
    if (text.contains(fragile))
        return u'\'' + text.toUtf8().toHex() + "'x";
    return u'"' + QString(text).replace(u'"', R"("")") + u'"';
}

QStringList printPairs(const QVariantMap& values, const Parameters& parameters);

QString printOne(const QVariant& value, const Parameter& parameter)
{
    if (!parameter.fields)
        return parameter.kind == Kind::Flag || parameter.kind == Kind::Count ||
                       parameter.kind == Kind::CountList
                   ? value.toString()
                   : printText(value.toString());
    const QVariantMap fields = value.toMap();
    const Parameter& first = parameter.fields->front();
    if (parameter.kind == Kind::GroupList && fields.size() == 1 && fields.contains(first.name))
        return printOne(fields.first(), first);
    return u'{' + printPairs(fields, *parameter.fields).join(", ") + u'}';
}

QString printValue(const QVariant& value, const Parameter& parameter)
{
    if (!parameter.isList())
        return printOne(value, parameter);
    QStringList items;
    for (const QVariant& item : value.toList())
        items.append(printOne(item, parameter));
    return !parameter.fields && items.size() == 1 ? items.front() : u'{' + items.join(", ") + u'}';
}

QStringList printPairs(const QVariantMap& values, const Parameters& parameters)
{
    QStringList pairs;
    for (const Parameter& parameter : parameters) {
        if (values.contains(parameter.name) && !parameter.secret)
            pairs.append(parameter.name + u'=' + printValue(values[parameter.name], parameter));
    }
    return pairs;
}

} // namespace

QString printAction(const Action& action)
{
    constexpr qsizetype lineLength = 100;
    const ActionType* type = findActionType(action.name).ValueOr(nullptr);
    if (!type)
        return {};
    const QStringList pairs = printPairs(
        checkArguments(action.arguments, type->parameters).ValueOr(QVariantMap()), type->parameters);
    QString text = type->name;
    for (qsizetype index = 0; index < pairs.size(); ++index) {
        const bool fits = text.size() - text.lastIndexOf(u'\n') + pairs[index].size() < lineLength;
        text += (index == 0 ? " / " : fits ? ", " : ",\n    ") + pairs[index];
    }
    return text + u';';
}

} // namespace casement
