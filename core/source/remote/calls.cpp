#include "core/source/remote/calls.h"

#include <QDeadlineTimer>
#include <QThreadPool>

#include <cstdio>
#include <cstdlib>

namespace casement {
namespace {

QThreadPool& pool()
{
    static QThreadPool threads;
    [[maybe_unused]] static const bool sized = (threads.setMaxThreadCount(48), true);
    return threads;
}

} // namespace

Reply startCall(std::function<Status()> work)
{
    const auto promise = std::make_shared<std::promise<Status>>();
    pool().start([promise, work = std::move(work)] {
        try {
            promise->set_value(work());
        } catch (const std::exception& error) {
            promise->set_value(Status::IOError(error.what()));
        }
    });
    return promise->get_future();
}

Status await(const Reply& reply, const Progress& progress, std::chrono::seconds patience)
{
    const QDeadlineTimer deadline(patience);
    while (reply.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        ARROW_RETURN_NOT_OK(progress.check());
        if (deadline.hasExpired())
            return refuse("There was no answer within %1 seconds.", patience.count());
    }
    return reply.get();
}

void waitForCalls()
{
    pool().waitForDone();
}

int leaveCalls(int exitCode)
{
    if (!pool().waitForDone(QDeadlineTimer(std::chrono::seconds(2)))) {
        std::fflush(nullptr);
        std::_Exit(exitCode);
    }
    return exitCode;
}

} // namespace casement
