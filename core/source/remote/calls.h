#pragma once

#include "core/base/progress.h"

#include <chrono>
#include <functional>
#include <future>

namespace casement {

// The libraries of remote file systems block, and cannot be cancelled. So they are called on other threads,
// which a caller can stop waiting for.

using Reply = std::shared_future<Status>;

/// `work` must own all that it uses. What it throws becomes an error.
Reply startCall(std::function<Status()> work);
Status await(const Reply& reply, const Progress& progress,
             std::chrono::seconds patience = std::chrono::hours(24));

template <typename T>
Result<T> call(const std::function<Result<T>()>& work, const Progress& progress,
               std::chrono::seconds patience = std::chrono::hours(24))
{
    const auto result = std::make_shared<T>();
    ARROW_RETURN_NOT_OK(await(startCall([=] { return work().Value(result.get()); }), progress, patience));
    return std::move(*result);
}

void waitForCalls();
/// For main() to return. Ends the program at once if an abandoned call would hold that up.
int leaveCalls(int exitCode);

} // namespace casement
