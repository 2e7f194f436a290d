#include "core/formats/partitions.h"

#include "core/table/literal.h"

#include <QUrl>

namespace casement {
namespace {

std::vector<std::pair<QString, std::string>> pairsIn(const Member& member)
{
    std::vector<std::pair<QString, std::string>> pairs;
    for (const QString& folder : member.name.section(u'/', 0, -2).split(u'/')) {
        const QByteArray value = QByteArray::fromPercentEncoding(folder.section(u'=', 1).toUtf8());
        if (folder.indexOf(u'=') > 0)
            pairs.emplace_back(folder.section(u'=', 0, 0),
                               value == "__HIVE_DEFAULT_PARTITION__" ? std::string() : value.toStdString());
    }
    return pairs;
}

/// Only a value that reads back as it is written has a type other than text.
ColumnType typeOf(const std::string& text)
{
    const std::optional<Literal> literal = parseLiteral(text, {});
    return literal && spell(casement::valueOf(*literal), literal->type) == text ? literal->type
                                                                                : ColumnType::Varchar;
}

} // namespace

Partitions::Partitions(const std::vector<const Member*>& members)
{
    QSet<QString> typed;
    for (const Member* member : members) {
        for (const auto& [key, text] : pairsIn(*member)) {
            const auto known = std::ranges::find(m_columns, key, &Column::name);
            Column& column = known == m_columns.end() ? m_columns.emplace_back(key) : *known;
            if (text.empty())
                continue;
            column.type =
                !typed.contains(key) || column.type == typeOf(text) ? typeOf(text) : ColumnType::Varchar;
            typed.insert(key);
        }
    }
}

Value Partitions::valueOf(const Member& member, const Column& column) const
{
    for (const auto& [key, text] : pairsIn(member)) {
        if (key == column.name && !text.empty())
            return column.type == ColumnType::Varchar
                       ? text
                       : casement::valueOf(parseLiteral(text, {}).value_or(Literal()));
    }
    return {};
}

} // namespace casement
