#pragma once

#include "core/catalog/step.h"
#include "core/catalog/store.h"

#include <deque>
#include <functional>
#include <mutex>

namespace casement {

/// A session's caslibs and tables. Safe on any thread. Changes happen one at a time, whole or not at all.
class Catalog {
public:
    using Edit = std::function<Status(CatalogState&)>;

    /// Reads nothing before the first refresh() or change.
    explicit Catalog(const QString& home);

    /// Never waits for a change.
    StatePtr state() const;
    /// What undo or redo would take, or nothing.
    QString nextStep(Step::Way way) const;

    /// Catches up with other programs that share the home folder.
    StatePtr refresh();

    /// `edit` runs a second time if another program changes the stored tables meanwhile.
    Status change(const QString& description, Progress& progress, const Edit& edit);
    /// Undoes or redoes, and returns the step's description.
    Result<QString> takeStep(Step::Way way, Progress& progress);

private:
    bool catchUp();
    /// Returns the state that the edit started from.
    Result<StatePtr> commit(Progress& progress, const Edit& edit);
    void publish(CatalogState state);

    /// Held through a change. It guards the store.
    std::mutex m_changing;
    Store m_store;
    /// Held for moments. It guards the rest.
    mutable std::mutex m_reading;
    StatePtr m_state;
    /// Indexed by Way, with the next step last.
    std::array<std::deque<Step>, 2> m_steps;
};

} // namespace casement
