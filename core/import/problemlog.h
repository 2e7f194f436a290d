#pragma once

#include "core/import/report.h"

#include <functional>
#include <map>
#include <mutex>

namespace casement {

/// Counts the problems that threads report in any order, and keeps only the first in the input's order.
class ProblemLog {
public:
    struct Place {
        size_t member = 0;
        int64_t line = 0;
        /// Tells apart the problems of one line: a column's number from 1, or 0 or less for the line itself.
        int64_t column = 0;

        auto operator<=>(const Place&) const = default;
    };

    /// Calls `describe` only if the problem is kept. Its row counts from the member's first.
    void add(const Place& place, const std::function<Problem()>& describe);

    int64_t count() const { return m_count; }
    const std::map<Place, Problem>& kept() const { return m_kept; }

private:
    std::atomic<int64_t> m_count = 0;
    std::mutex m_mutex;
    std::map<Place, Problem> m_kept;
};

/// The start of a line of input, for a problem.
QString rawExcerpt(std::string_view text);

} // namespace casement
