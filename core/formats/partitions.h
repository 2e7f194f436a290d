#pragma once

#include "core/source/member.h"
#include "core/table/table.h"

namespace casement {

/// The columns that folders named key=value give to the files in them.
class Partitions {
public:
    explicit Partitions(const std::vector<const Member*>& members);

    const std::vector<Column>& columns() const { return m_columns; }
    Value valueOf(const Member& member, const Column& column) const;

private:
    std::vector<Column> m_columns;
};

} // namespace casement
