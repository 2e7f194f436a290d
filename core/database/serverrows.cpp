#include "core/database/serverrows.h"

#include "core/database/paging.h"
#include "core/database/pushdown.h"
#include "core/database/reading.h"
#include "core/database/tally.h"
#include "core/expr/compose.h"

namespace casement::db {
namespace {

class ServerRows : public Rows {
public:
    ServerRows(ServerTable table, Order order)
        : m_table(std::move(table)), m_order(std::move(order)), m_shape(m_table.shape())
    {
    }

    const TablePtr& shape() const override { return m_shape; }

    Result<int64_t> count(Progress& progress) const override
    {
        if (m_count < 0) {
            ARROW_ASSIGN_OR_RAISE(m_count, m_table.count(progress));
        }
        return m_count.load();
    }

    Result<View> page(const std::vector<SortKey>& keys, int64_t first, int64_t count,
                      Progress& progress) const override
    {
        ARROW_ASSIGN_OR_RAISE(Order order, orderBy(m_table, keys));
        order.insert(order.end(), m_order.begin(), m_order.end());
        return fetchPage(m_table, order, first, count, m_count, progress);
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
        ARROW_RETURN_NOT_OK(m_table.read(progress, [&](Connection& connection) {
            return connection.ask(fill("SELECT %1 %2", aggregates, m_table.from())).Value(&answer);
        }));
        return answer.empty() ? QVariantList() : answer.front();
    }

    ServerTable m_table;
    Order m_order;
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
    ARROW_ASSIGN_OR_RAISE(Order order, orderBy(table, query.orderBy));
    std::ranges::copy(tieBreakers(table), std::back_inserter(order));
    ARROW_ASSIGN_OR_RAISE(ServerTable shown, passing->project(query.vars));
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
    early.removeIf([&](const QString& condition) { return !table.checkWhere(condition).ok(); });
    ARROW_ASSIGN_OR_RAISE(const TablePtr rows,
                          download(table.narrowed(read), expr::joinConditions(early), progress));
    // The server sent them in any order, and they must have the same one every time.
    Query ordered = query;
    for (const QString& name : table.identity.isEmpty() && !needed ? rows->columnNames() : QStringList())
        ordered.orderBy.push_back({name});
    return runQuery(rows, ordered, progress);
}

} // namespace casement::db
