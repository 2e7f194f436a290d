#pragma once

#include "core/base/result.h"

#include <algorithm>
#include <atomic>

namespace casement {

/// Shared by a piece of work and whoever watches it. Safe on any thread.
class Progress {
public:
    void restart(int64_t total)
    {
        m_done = 0;
        m_total = total;
    }
    void advance(int64_t amount) { m_done += amount; }
    int64_t done() const { return m_done; }

    /// From 0 to 100, and 0 while the total is unknown.
    int percent() const
    {
        const int64_t total = m_total;
        return total > 0 ? static_cast<int>(std::min<int64_t>(100, m_done * 100 / total)) : 0;
    }

    void cancel() { m_cancelled = true; }
    /// Lets a test cancel at every point in turn.
    void cancelAtCheck(int64_t number) { m_checksLeft = number; }
    bool isCancelled() const { return m_cancelled; }
    Status check() const
    {
        if (m_checksLeft > 0 && m_checksLeft.fetch_sub(1) == 1)
            m_cancelled = true;
        return m_cancelled ? Status::Cancelled(phrase("Cancelled.").toStdString()) : Status::OK();
    }

    /// Counts one piece of work, unless it is cancelled.
    Status step()
    {
        advance(1);
        return check();
    }

private:
    std::atomic<int64_t> m_done = 0;
    std::atomic<int64_t> m_total = 0;
    mutable std::atomic<bool> m_cancelled = false;
    mutable std::atomic<int64_t> m_checksLeft = 0;
};

} // namespace casement
