#include "core/actions/script/runner.h"

#include "core/actions/script/reader.h"

namespace casement {

Status runScript(const QString& script, Catalog& catalog, Progress& progress, const ShowOutcome& show,
                 const SignIn& signIn)
{
    ScriptReader reader(script);
    while (true) {
        const Result<std::optional<Action>> read = reader.next();
        const QString place = phrase("Line %1", reader.line());
        ARROW_RETURN_NOT_OK(within(place, read.status()));
        const std::optional<Action>& action = *read;
        if (!action)
            return Status::OK();
        ARROW_RETURN_NOT_OK(progress.check());
        Result<Outcome> outcome = runAction(*action, catalog, progress);
        if (const DataSource* source = wantsSignIn(outcome.status()); source && signIn && signIn(*source))
            outcome = runAction(*action, catalog, progress);
        ARROW_RETURN_NOT_OK(within(place + ", " + action->name, outcome.status()));
        show(*action, *outcome);
    }
}

} // namespace casement
