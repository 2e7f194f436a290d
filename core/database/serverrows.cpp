#include "core/database/serverrows.h"

#include "core/database/decode.h"
#include "core/database/pushdown.h"
#include "core/database/reading.h"
#include "core/database/tally.h"
#include "core/expr/compose.h"
#include "core/expr/filter.h"

namespace casement::db {
namespace {

struct Ordering {
    QString sql;
    bool descending = false;
    /// An identity has no NULL, and its index serves only an order that does not mention them.
    bool mayBeNull = true;
};

Result<std::vector<Ordering>> orderingsOf(const ServerTable& table, const std::vector<SortKey>& keys)
{
    const TablePtr shape = table.shape();
    std::vector<Ordering> orderings;
    for (const SortKey& key : keys) {
        ARROW_ASSIGN_OR_RAISE(const int column, shape->findColumn(key.column));
        orderings.push_back(
            {orderOf(keyOf(table.columns[column]), shape->column(column).type, *table.database),
             key.descending});
    }
    return orderings;
}

class ServerRows : public Rows {
public:
    ServerRows(ServerTable table, std::vector<Ordering> order)
        : m_table(std::move(table)), m_order(std::move(order)), m_shape(m_table.shape())
    {
    }

    const TablePtr& shape() const override { return m_shape; }

    Result<int64_t> count(Progress& progress) const override
    {
        if (m_count < 0) {
            ARROW_ASSIGN_OR_RAISE(const QVariantList counts, askRow("count(*)", progress));
            m_count = counts.value(0).toLongLong();
        }
        return m_count.load();
    }

    Result<View> page(const std::vector<SortKey>& keys, int64_t first, int64_t count,
                      Progress& progress) const override
    {
        ARROW_ASSIGN_OR_RAISE(std::vector<Ordering> orderings, orderingsOf(m_table, keys));
        orderings.insert(orderings.end(), m_order.begin(), m_order.end());
        // The server must go through all rows before a page, so the second half is counted from the end.
        const int64_t total = m_count;
        const bool backwards = total >= 0 && first > total / 2;
        if (backwards) {
            count = std::clamp<int64_t>(total - first, 0, count);
            first = std::max<int64_t>(0, total - first - count);
        }
        QStringList order;
        for (const auto& [sql, descending, mayBeNull] : orderings)
            order.append(sql + (descending != backwards ? " DESC" : " ASC") +
                         (!mayBeNull                ? ""
                          : descending != backwards ? " NULLS LAST"
                                                    : " NULLS FIRST"));
        std::vector<Selected> items;
        for (const SqlColumn& column : m_table.columns) {
            // Under its own name, ORDER BY could take it for the column.
            items.push_back(Selected::of(*m_table.database, column));
            items.back().sql += fill(" AS selected_%1_", items.size());
        }
        TablePtr rows;
        ARROW_RETURN_NOT_OK(m_table.database->read(progress, [&](Connection& connection) {
            return selectTable(connection, items,
                               fill("%1 ORDER BY %2 %3", m_table.from(), order.join(", "),
                                    m_table.database->slice(first, count)))
                .Value(&rows);
        }));
        const View all(rows);
        if (!backwards || all.rowCount() == 0)
            return all;
        ARROW_ASSIGN_OR_RAISE(const auto picks, BulkArray<Pick>::make(all.rowCount()));
        for (int64_t row = 0; row < all.rowCount(); ++row)
            picks[row] = all.pick(all.rowCount() - 1 - row);
        return View(rows, picks);
    }

    Result<Tally> tally(std::span<const int> keys, std::span<const int> measured, Deviations deviations,
                        Progress& progress) const override
    {
        return tallyOnServer(m_table, keys, measured, deviations, progress);
    }

    Result<Census> census(int column, Progress& progress) const override
    {
        ARROW_ASSIGN_OR_RAISE(
            const QVariantList counts,
            askRow(fill("count(DISTINCT %1), count(*) - count(%1)", keyOf(m_table.columns[column])),
                   progress));
        const int64_t missing = counts.value(1).toLongLong();
        return Census{counts.value(0).toLongLong() + (missing > 0 ? 1 : 0), missing};
    }

    /// Of a column with many values it has no quartiles and no histogram, which would need them all.
    Result<Profile> profile(int column, const ProfileDetail& detail, Progress& progress) const override
    {
        constexpr int64_t mostFetched = 20'000;
        ARROW_ASSIGN_OR_RAISE(const Census values, census(column, progress));
        Profile profile{.missing = values.missing,
                        .distinct = values.distinct - (values.missing > 0 ? 1 : 0)};
        if (values.distinct <= mostFetched) {
            ARROW_ASSIGN_OR_RAISE(const Tally levels, tally({&column, 1}, {}, Deviations::Skip, progress));
            ARROW_ASSIGN_OR_RAISE(profile, profileOf(levels.groups, detail));
        } else {
            ARROW_ASSIGN_OR_RAISE(profile.rows, count(progress));
            ARROW_ASSIGN_OR_RAISE(profile.top, mostFrequent(m_table, column, detail.topValues, progress));
        }
        if (isNumeric(m_shape->column(column).type)) {
            ARROW_ASSIGN_OR_RAISE(const Tally all, tally({}, {&column, 1}, Deviations::Measure, progress));
            profile.moments = all.moments.front().front();
        }
        return profile;
    }

private:
    Result<QVariantList> askRow(const QString& aggregates, Progress& progress) const
    {
        Connection::Answer answer;
        ARROW_RETURN_NOT_OK(m_table.database->read(progress, [&](Connection& connection) {
            return connection.ask(fill("SELECT %1 %2", aggregates, m_table.from())).Value(&answer);
        }));
        return answer.empty() ? QVariantList() : answer.front();
    }

    ServerTable m_table;
    std::vector<Ordering> m_order;
    TablePtr m_shape;
    /// -1 until they have been counted.
    mutable std::atomic<int64_t> m_count = -1;
};

} // namespace

Result<QueriedRows> openQuery(const ServerTable& table, const Query& query,
                              const std::optional<QStringList>& needed, Progress& progress)
{
    std::optional<ServerTable> passing;
    if (query.program.trimmed().isEmpty() && query.computedVars.empty())
        ARROW_RETURN_NOT_OK(within("where", filterOnServer(table, query.where, progress).Value(&passing)));
    if (!passing) {
        ARROW_ASSIGN_OR_RAISE(const Filtered here, fetchQuery(table, query, needed, progress));
        return QueriedRows{
            rowsIn(here.view),
            here.notes + QStringList{phrase("The server cannot evaluate all of this exactly, so the rows "
                                            "that might pass were brought here.")}};
    }
    ARROW_ASSIGN_OR_RAISE(std::vector<Ordering> order, orderingsOf(table, query.orderBy));
    // A server keeps no order, so pages would overlap unless every row had its place.
    for (const QString& part : table.identity)
        order.push_back({part, false, false});
    for (const SqlColumn& column : table.identity.isEmpty() ? table.columns : std::vector<SqlColumn>())
        order.push_back({column.value});
    ARROW_ASSIGN_OR_RAISE(ServerTable shown, query.vars.isEmpty() ? *passing : passing->project(query.vars));
    return QueriedRows{std::make_shared<ServerRows>(std::move(shown), std::move(order))};
}

Result<Filtered> fetchQuery(const ServerTable& table, const Query& query,
                            const std::optional<QStringList>& needed, Progress& progress)
{
    QStringList read = (query.vars.isEmpty() ? needed.value_or(table.shape()->columnNames()) : query.vars) +
                       expr::namesIn(query.where) + expr::namesIn(query.program);
    for (const SortKey& key : query.orderBy)
        read.append(key.column);
    // Faults are found before any row is sent.
    ARROW_RETURN_NOT_OK(runQuery(table.shape(), query, progress));
    QStringList early = expr::splitConditions(query.where);
    early.removeIf([&](const QString& condition) {
        return !expr::Filter::compile(condition, expr::Scope::of(*table.shape())).ok();
    });
    ARROW_ASSIGN_OR_RAISE(const TablePtr rows,
                          download(table.narrowed(read), expr::joinConditions(early), progress));
    return runQuery(rows, query, progress);
}

} // namespace casement::db
