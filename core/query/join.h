#pragma once

#include "core/query/groups.h"

namespace casement {

enum class JoinType { Inner, Left, Right, Full };

/// In the enum's order.
const QStringList& joinTypeNames();

struct JoinKey {
    QString left;
    QString right;
};

/// Two tables with their keys compared, which tells what a join would give. A missing key matches nothing.
class Join {
public:
    struct Side {
        int64_t matched = 0;
        /// Those with a missing key among them.
        int64_t unmatched = 0;
        int64_t missingKeys = 0;
        /// Keys that more than one row has.
        int64_t repeatedKeys = 0;
    };

    static Result<Join> plan(TablePtr left, TablePtr right, const std::vector<JoinKey>& keys,
                             Progress& progress);

    const Side& left() const { return m_sides[0]; }
    const Side& right() const { return m_sides[1]; }
    int64_t rowCount(JoinType type) const;

    /// The left columns and the right's other than keys. Rows keep the left's order, and unmatched right ones
    /// follow.
    Result<TablePtr> run(JoinType type, Progress& progress) const;

private:
    explicit Join(Groups groups) : m_groups(std::move(groups)) {}

    Status count(Progress& progress);

    /// Over the left's keys and then the right's.
    Groups m_groups;
    std::array<TablePtr, 2> m_tables;
    std::array<std::vector<int>, 2> m_keys;
    BulkArray<uint64_t> m_groupOfRow;
    // By group.
    BulkArray<int64_t> m_leftSizes;
    std::vector<bool> m_matches;
    std::array<Side, 2> m_sides;
    int64_t m_pairs = 0;
};

} // namespace casement
