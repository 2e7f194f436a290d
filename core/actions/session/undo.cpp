#include "core/actions/definitions.h"

namespace casement::actions {
namespace {

template <Step::Way Way>
Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const QString step, call.catalog.takeStep(Way, call.progress));
    return Outcome{nullptr, {Way == Step::Back ? phrase("Undone: %1", step) : phrase("Redone: %1", step)}};
}

} // namespace

ActionType undo()
{
    return {"session.undo", "Takes back the last change to a table or caslib.", {}, run<Step::Back>};
}

ActionType redo()
{
    return {"session.redo", "Makes again the change last undone.", {}, run<Step::Forth>};
}

} // namespace casement::actions
