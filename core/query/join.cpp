#include "core/query/join.h"

#include "core/base/limits.h"
#include "core/table/reshape.h"
#include "core/table/stack.h"

#include <numeric>

namespace casement {

const QStringList& joinTypeNames()
{
    static const QStringList names{"inner", "left", "right", "full"};
    return names;
}

Result<Join> Join::plan(TablePtr left, TablePtr right, const std::vector<JoinKey>& keys, Progress& progress)
{
    if (keys.empty())
        return refuse("A join needs at least one key.");
    std::array<QStringList, 2> names;
    for (const JoinKey& key : keys) {
        names[0].append(key.left);
        names[1].append(key.right);
    }
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> leftKeys, left->findColumns(names[0]));
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> rightKeys, right->findColumns(names[1]));
    const TablePtr top = project(*left, leftKeys);
    const TablePtr own = project(*right, rightKeys);
    std::vector<Column> renamed = own->columns();
    for (size_t key = 0; key < keys.size(); ++key)
        renamed[key].name = top->columns()[key].name;
    const Table bottom(renamed, own->batches());
    const std::vector<ColumnMatch> matches = matchColumns(*top, bottom);
    for (const ColumnMatch& match : matches) {
        if (!match.conflict.isEmpty())
            return refuse("The keys %1 (%2) and %3 (%4) cannot be compared. Change the type of one.",
                          match.column.name, typeName(match.column.type), own->column(match.source).name,
                          typeName(own->column(match.source).type));
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr both, stack(*top, bottom, matches, progress));
    ARROW_ASSIGN_OR_RAISE(Groups groups, Groups::of(both, progress));
    Join join(std::move(groups));
    join.m_tables = {std::move(left), std::move(right)};
    join.m_keys = {leftKeys, rightKeys};
    ARROW_RETURN_NOT_OK(join.count(progress));
    return join;
}

Status Join::count(Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(m_groupOfRow, m_groups.numbers.list(progress));
    ARROW_ASSIGN_OR_RAISE(m_leftSizes, BulkArray<int64_t>::make(m_groups.count()));
    for (int64_t row = 0; row < m_tables[0]->rowCount(); ++row)
        ++m_leftSizes[m_groupOfRow[row]];
    // Text is missing also if it is blank.
    std::vector<int> mayBeMissing;
    const Table& keys = *m_groups.table;
    for (int key = 0; key < keys.columnCount(); ++key) {
        if (holdsBytes(keys.column(key).type) ||
            std::ranges::any_of(keys.batches(), [&](const BatchPtr& batch) {
                return batch->chunks[key]->GetNullCount() > 0;
            }))
            mayBeMissing.push_back(key);
    }
    for (size_t group = 0; group < m_groups.count(); ++group) {
        const bool missing =
            std::ranges::any_of(mayBeMissing, [&](int key) { return isMissing(m_groups.value(group, key)); });
        const std::array sizes{m_leftSizes[group], m_groups.sizes[group] - m_leftSizes[group]};
        m_matches.push_back(!missing && sizes[0] > 0 && sizes[1] > 0);
        m_pairs += m_matches.back() ? sizes[0] * sizes[1] : 0;
        for (size_t side = 0; side < 2; ++side) {
            (m_matches.back() ? m_sides[side].matched : m_sides[side].unmatched) += sizes[side];
            m_sides[side].missingKeys += missing ? sizes[side] : 0;
            m_sides[side].repeatedKeys += !missing && sizes[side] > 1 ? 1 : 0;
        }
    }
    return progress.check();
}

int64_t Join::rowCount(JoinType type) const
{
    return m_pairs + (type == JoinType::Left || type == JoinType::Full ? left().unmatched : 0) +
           (type == JoinType::Right || type == JoinType::Full ? right().unmatched : 0);
}

Result<TablePtr> Join::run(JoinType type, Progress& progress) const
{
    if (rowCount(type) > limits::joinedRows)
        return refuse("Repeated keys would give %1 rows, and the limit is %2.", grouped(rowCount(type)),
                      grouped(limits::joinedRows));
    const View lefts(m_tables[0]);
    const View rights(m_tables[1]);
    const View keys(m_groups.table);
    const int64_t leftRows = lefts.rowCount();

    // The right rows, group by group.
    ARROW_ASSIGN_OR_RAISE(const auto starts, BulkArray<int64_t>::make(m_groups.count() + 1));
    for (size_t group = 0; group < m_groups.count(); ++group)
        starts[group] = m_groups.sizes[group] - m_leftSizes[group];
    // Each group fills from its end, and so is left at its start.
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    ARROW_ASSIGN_OR_RAISE(const auto partners, BulkArray<Pick>::make(rights.rowCount()));
    for (int64_t row = rights.rowCount() - 1; row >= 0; --row)
        partners[--starts[m_groupOfRow[leftRows + row]]] = rights.pick(row);

    // For the left, the right and the keys.
    std::array<BulkArray<Pick>, 3> picks;
    for (BulkArray<Pick>& part : picks) {
        ARROW_ASSIGN_OR_RAISE(part, BulkArray<Pick>::make(rowCount(type)));
    }
    size_t added = 0;
    const auto add = [&](Pick left, Pick right, Pick key) {
        picks[0][added] = left;
        picks[1][added] = right;
        picks[2][added++] = key;
    };
    constexpr Pick none{Pick::nowhere, 0};
    for (int64_t row = 0; row < keys.rowCount(); ++row) {
        ARROW_RETURN_NOT_OK(progress.check());
        const size_t group = m_groupOfRow[row];
        if (row >= leftRows) {
            if (!m_matches[group] && (type == JoinType::Right || type == JoinType::Full))
                add(none, rights.pick(row - leftRows), keys.pick(row));
            continue;
        }
        // The left's batches are the first of the keys'.
        const Pick own = lefts.pick(row);
        for (int64_t partner = starts[group]; m_matches[group] && partner < starts[group + 1]; ++partner)
            add(own, partners[partner], own);
        if (!m_matches[group] && (type == JoinType::Left || type == JoinType::Full))
            add(own, none, own);
    }

    const std::array gatherers{RowGatherer(*m_tables[0]), RowGatherer(*m_tables[1]),
                               RowGatherer(*m_groups.table)};
    const size_t batchRows = std::min(handyBatchRows(*m_tables[0]), handyBatchRows(*m_tables[1]));
    TablePtr all;
    for (size_t part = 0; part < picks.size(); ++part) {
        ARROW_ASSIGN_OR_RAISE(const TablePtr taken,
                              gatherers[part].takeAll(picks[part], progress, batchRows));
        all = all ? beside(*all, *taken) : taken;
    }
    const int leftWidth = m_tables[0]->columnCount();
    const int rightWidth = m_tables[1]->columnCount();
    std::vector<int> columns(leftWidth + rightWidth);
    std::iota(columns.begin(), columns.end(), 0);
    for (size_t key = 0; key < m_keys[0].size(); ++key) {
        columns[m_keys[0][key]] = leftWidth + rightWidth + static_cast<int>(key);
        columns[leftWidth + m_keys[1][key]] = -1;
    }
    std::erase(columns, -1);
    all = project(*all, columns);
    return Table::make(withUniqueNames(all->columns()), all->batches());
}

} // namespace casement
