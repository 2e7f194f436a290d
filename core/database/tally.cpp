#include "core/database/tally.h"

#include "core/database/decode.h"

#include <cmath>
#include <numeric>

namespace casement::db {
namespace {

using enum ColumnType;

/// One GROUP BY, over rows whose keys are k0, k1... and whose measured values are v0, v1...
class TallyQuery {
public:
    TallyQuery(const ServerTable& table, std::span<const int> keys, std::span<const int> measured,
               Deviations deviations)
        : m_table(table), m_database(*table.database), m_keyCount(keys.size())
    {
        for (const int key : keys)
            addKey(table.columns[key]);
        m_items.push_back({{.type = Int64}, "count(*)"});
        for (const int column : measured)
            addMeasures(table.columns[column], deviations);
    }

    Result<Tally> run(Progress& progress) const
    {
        TablePtr answer;
        ARROW_RETURN_NOT_OK(m_table.read(progress, [&](Connection& connection) {
            return selectTable(connection, m_items, rest()).Value(&answer);
        }));
        std::vector<int> keys(m_keyCount);
        std::iota(keys.begin(), keys.end(), 0);
        Tally tally;
        ARROW_ASSIGN_OR_RAISE(tally.groups, Groups::of(View(answer), keys, progress));
        if (std::cmp_not_equal(tally.groups.count(), answer->rowCount()))
            return refuse(
                "The server tells values apart that are equal here. Load the table to group by them.");
        tally.moments.assign(m_measures.size(), std::vector<Moments>(tally.groups.count()));
        for (int64_t row = 0; row < answer->rowCount(); ++row) {
            const size_t group = tally.groups.groupOf(row);
            tally.groups.sizes[group] = std::get<int64_t>(answer->value(row, static_cast<int>(m_keyCount)));
            for (size_t index = 0; index < m_measures.size(); ++index)
                tally.moments[index][group] = momentsIn(*answer, row, m_measures[index]);
        }
        return tally;
    }

private:
    /// Its items are a count, the extremes, the sum, and the sums of four powers of the deviations: as many
    /// as apply.
    struct Measure {
        ColumnType type;
        int first;
        int count;
    };

    void addKey(const SqlColumn& column)
    {
        const ColumnType type = column.column.type;
        const QString key = fill("k%1", m_groupedBy.size());
        // A join on IS NOT DISTINCT FROM could not be hashed.
        const Value anyValue = holdsBytes(type) ? Value(std::string("x"))
                               : type == Double ? Value(0.0)
                                                : Value(int64_t{0});
        m_values.append(
            fill("%1 AS %2, CASE WHEN %1 IS NULL THEN 1 ELSE 0 END AS %2n, coalesce(%1, %3) AS %2v",
                 keyOf(column), key, m_database.literal(anyValue, type)));
        m_joinedBy << key + u'n' << key + u'v';
        m_groupedBy.append(key);
        m_items.push_back({column.column, m_database.fetched(key, type)});
    }

    void addMeasures(const SqlColumn& column, Deviations deviations)
    {
        const ColumnType type = column.column.type;
        const QString value = fill("v%1", m_measures.size());
        const int first = static_cast<int>(m_items.size());
        m_values.append(fill(type == Varchar     ? "nullif(%1, '') AS %2"
                             : type == Varbinary ? "nullif(length(%1), 0) AS %2"
                                                 : "%1 AS %2",
                             guarded(column.value, column.guard), value));
        m_items.push_back({{.type = Int64}, fill("count(%1)", value)});
        for (const char* extreme : {"min", "max"}) {
            if (!holdsBytes(type))
                m_items.push_back({column.column, m_database.fetched(fill("%1(%2)", extreme, value), type)});
        }
        if (isNumeric(type)) {
            // Decimals are added as such. The sum of integers comes as text, since it may outgrow them.
            m_values.append(fill(
                "%1 AS %2s",
                guarded(column.isDecimal ? column.raw
                                         : fill("CAST(%1 AS %2)", column.value, m_database.typeName(type)),
                        column.guard),
                value));
            m_items.push_back(type == Double
                                  ? Selected{{column.column.name, Double}, fill("sum(%1s)", value)}
                                  : Selected{{},
                                             fill("CAST(%1 AS %2)", m_database.sumOfIntegers(value + u's'),
                                                  m_database.typeName(Varchar))});
        }
        if (isNumeric(type) && deviations == Deviations::Measure) {
            const QString real = fill("CAST(%1 AS %2)", value, m_database.typeName(Double));
            m_means.append(fill("avg(%1) AS %2m", real, value));
            QStringList factors;
            for (int power = 1; power <= 4; ++power)
                m_items.push_back(
                    {{column.column.name, Double},
                     fill("sum(%1)", (factors << fill("(%1 - %2m)", real, value)).join(" * "))});
        }
        m_measures.push_back({type, first, static_cast<int>(m_items.size()) - first});
    }

    /// Deviations are from each group's mean, as sums of plain powers would cancel.
    QString rest() const
    {
        const QString rows = fill("(SELECT %1 %2) AS r",
                                  m_values.isEmpty() ? "1 AS one" : m_values.join(", "), m_table.from());
        const auto groupBy = [](const QStringList& keys) {
            return keys.isEmpty() ? QString() : " GROUP BY " + keys.join(", ");
        };
        QString sql = "FROM " + rows;
        if (!m_means.isEmpty()) {
            const QString means = fill("(SELECT %1 FROM %2%3) AS g", (m_joinedBy + m_means).join(", "), rows,
                                       groupBy(m_joinedBy));
            sql += m_joinedBy.isEmpty() ? " CROSS JOIN " + means
                                        : fill(" JOIN %1 USING (%2)", means, m_joinedBy.join(", "));
        }
        return sql + groupBy(m_groupedBy);
    }

    static Moments momentsIn(const Table& answer, int64_t row, const Measure& measure)
    {
        const auto item = [&](int index) {
            return index < measure.count ? answer.value(row, measure.first + index) : Value();
        };
        Moments moments{.count = std::get<int64_t>(item(0)),
                        .sum = toReal(item(3)),
                        .least = item(1),
                        .greatest = item(2)};
        if (measure.type == Int64) {
            const QString digits = moments.count == 0 ? "0" : toQString(spell(item(3), Varchar));
            moments.sum = digits.toDouble();
            if (const Value exact = decode(digits.toStdString(), Int64).value_or(Value()); !isMissing(exact))
                moments.exactSum = std::get<int64_t>(exact);
        }
        if (moments.count == 0)
            moments.sum = 0;
        if (measure.count > 4 && moments.least != moments.greatest) {
            // The server's mean is rounded, and lies this far below the true one.
            const auto count = static_cast<double>(moments.count);
            const double shift = toReal(item(4)) / count;
            const double second = toReal(item(5));
            const double third = toReal(item(6));
            moments.squares = second - count * shift * shift;
            moments.cubes = third - 3 * shift * second + 2 * count * std::pow(shift, 3);
            moments.fourths = toReal(item(7)) - 4 * shift * third + 6 * shift * shift * second -
                              3 * count * std::pow(shift, 4);
        }
        return moments;
    }

    const ServerTable& m_table;
    const Database& m_database;
    size_t m_keyCount;
    std::vector<Selected> m_items;
    std::vector<Measure> m_measures;
    QStringList m_values;
    QStringList m_means;
    QStringList m_groupedBy;
    QStringList m_joinedBy;
};

} // namespace

QString keyOf(const SqlColumn& column)
{
    const ColumnType type = column.column.type;
    if (holdsBytes(type))
        return fill(type == Varchar ? "nullif(rtrim(%1, ' '), '')" : "CASE WHEN length(%1) > 0 THEN %1 END",
                    column.value);
    // Adding zero makes one value of its two signs.
    return type == Double ? fill("(%1 + 0e0)", guarded(column.value, column.guard))
                          : guarded(column.value, column.guard);
}

QString orderOf(const QString& key, ColumnType type, const Database& database)
{
    // Text is padded with blanks here, and so comes after the same text with a tab or a line break at its
    // end.
    return type == Varchar ? database.bytes(fill("coalesce(%1, '') || '%2'", key, QString(16, u' '))) : key;
}

Result<Tally> tallyOnServer(const ServerTable& table, std::span<const int> keys,
                            std::span<const int> measured, Deviations deviations, Progress& progress)
{
    // Servers limit the values that one query selects.
    constexpr size_t mostAtOnce = 100;
    const size_t now = std::min(measured.size(), mostAtOnce);
    ARROW_ASSIGN_OR_RAISE(Tally tally,
                          TallyQuery(table, keys, measured.first(now), deviations).run(progress));
    if (now == measured.size())
        return tally;
    ARROW_ASSIGN_OR_RAISE(const Tally more,
                          tallyOnServer(table, keys, measured.subspan(now), deviations, progress));
    if (!std::ranges::equal(more.groups.sizes, tally.groups.sizes))
        return refuse("The table changed while it was being read. Try again.");
    tally.moments.insert(tally.moments.end(), more.moments.begin(), more.moments.end());
    return tally;
}

Result<std::vector<Frequency>> mostFrequent(const ServerTable& table, int column, size_t count,
                                            Progress& progress)
{
    const Database& database = *table.database;
    const Column& wanted = table.columns[column].column;
    const std::array<Selected, 2> items{
        {{wanted, database.fetched("k", wanted.type)}, {{.type = Int64}, "count(*)"}}};
    const QString rest = fill(
        "FROM (SELECT %1 AS k %2) AS r WHERE k IS NOT NULL GROUP BY k ORDER BY count(*) DESC, %3 LIMIT %4",
        keyOf(table.columns[column]), table.from(), orderOf("k", wanted.type, database), count);
    TablePtr answer;
    ARROW_RETURN_NOT_OK(table.read(progress, [&](Connection& connection) {
        return selectTable(connection, items, rest).Value(&answer);
    }));
    std::vector<Frequency> top;
    top.reserve(answer->rowCount());
    for (int64_t row = 0; row < answer->rowCount(); ++row)
        top.push_back({answer->value(row, 0), std::get<int64_t>(answer->value(row, 1))});
    return top;
}

} // namespace casement::db
