#include "core/catalog/catalog.h"

#include "core/base/limits.h"

namespace casement {

Catalog::Catalog(const QString& home) : m_store(home)
{
    publish({.caslibs = {m_store.personal()}});
}

StatePtr Catalog::state() const
{
    const std::scoped_lock lock(m_reading);
    return m_state;
}

QString Catalog::nextStep(Step::Way way) const
{
    const std::scoped_lock lock(m_reading);
    return m_steps[way].empty() ? QString() : m_steps[way].back().description();
}

StatePtr Catalog::refresh()
{
    // A change that is under way catches up by itself.
    if (const std::unique_lock lock(m_changing, std::try_to_lock); lock)
        catchUp();
    return state();
}

Status Catalog::change(const QString& description, Progress& progress, const Edit& edit)
{
    const std::scoped_lock changing(m_changing);
    ARROW_ASSIGN_OR_RAISE(const StatePtr before, commit(progress, edit));
    Step step(description, *before, *state());
    if (step.isEmpty())
        return Status::OK();

    // Declared before the lock, so that their tables are freed after it is released.
    std::deque<Step> forgotten;
    const std::scoped_lock reading(m_reading);
    forgotten.swap(m_steps[Step::Forth]);
    std::deque<Step>& done = m_steps[Step::Back];
    done.push_back(std::move(step));
    int64_t bytes = 0;
    for (const Step& each : done)
        bytes += each.byteCount();
    while (done.size() > limits::undoSteps || (done.size() > 1 && bytes > limits::undoBytes)) {
        bytes -= forgotten.emplace_back(std::move(done.front())).byteCount();
        done.pop_front();
    }
    return Status::OK();
}

Result<QString> Catalog::takeStep(Step::Way way, Progress& progress)
{
    const std::scoped_lock changing(m_changing);
    std::deque<Step>& steps = m_steps[way];
    if (steps.empty())
        return way == Step::Back ? refuse("There is nothing to undo.") : refuse("There is nothing to redo.");
    const Step step = steps.back();
    ARROW_RETURN_NOT_OK(within(step.description(), commit(progress, [&](CatalogState& state) {
                                                       return step.take(way, state);
                                                   }).status()));
    const std::scoped_lock reading(m_reading);
    steps.pop_back();
    m_steps[way == Step::Back ? Step::Forth : Step::Back].push_back(step);
    return step.description();
}

bool Catalog::catchUp()
{
    CatalogState fresh = *state();
    const bool changed = m_store.refresh(fresh);
    if (changed)
        publish(std::move(fresh));
    return changed;
}

Result<StatePtr> Catalog::commit(Progress& progress, const Edit& edit)
{
    catchUp();
    std::unique_ptr<QLockFile> lock;
    while (true) {
        const StatePtr before = state();
        CatalogState after = *before;
        ARROW_RETURN_NOT_OK(edit(after));
        ARROW_RETURN_NOT_OK(progress.check());
        if (Store::needsWriting(*before, after)) {
            if (!lock) {
                ARROW_ASSIGN_OR_RAISE(lock, m_store.lock(progress));
                if (catchUp())
                    continue;
            }
            ARROW_RETURN_NOT_OK(m_store.write(*before, after, progress));
        }
        publish(std::move(after));
        return before;
    }
}

void Catalog::publish(CatalogState state)
{
    StatePtr next = std::make_shared<const CatalogState>(std::move(state));
    const std::scoped_lock lock(m_reading);
    m_state.swap(next);
}

} // namespace casement
