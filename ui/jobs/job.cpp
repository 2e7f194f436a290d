#include "ui/jobs/job.h"

#include <QtConcurrentRun>

namespace casement::ui {

Jobs::Jobs(QObject* parent) : QObject(parent)
{
    // A preview must not wait behind long loads.
    m_lanes[AtOnce].setMaxThreadCount(32);
    m_lanes[InTurn].setMaxThreadCount(1);
}

Jobs& Jobs::instance()
{
    static auto* const jobs = new Jobs(QCoreApplication::instance());
    return *jobs;
}

TicketPtr Jobs::start(const QString& title, Work work, Lane lane)
{
    const auto ticket = std::make_shared<Ticket>(title);
    m_running.push_back(ticket);
    std::ignore = QtConcurrent::run(&m_lanes[lane], [this, ticket, work = std::move(work)] {
        QMetaObject::invokeMethod(this, [this, ticket, finish = work(ticket->progress)]() mutable {
            std::erase(m_running, ticket);
            if (!ticket->abandoned)
                finish();
            discard(std::move(finish));
            Q_EMIT changed();
        });
    });
    Q_EMIT changed();
    return ticket;
}

void Jobs::discard(std::any heavy)
{
    m_lanes[AtOnce].start([heavy = std::move(heavy)]() mutable { heavy.reset(); });
}

void Jobs::cancelAndWait()
{
    for (const TicketPtr& ticket : m_running) {
        ticket->abandoned = true;
        ticket->progress.cancel();
    }
    for (QThreadPool& lane : m_lanes)
        lane.waitForDone();
}

void Job::cancel()
{
    if (const TicketPtr ticket = std::exchange(m_ticket, nullptr)) {
        ticket->abandoned = true;
        ticket->progress.cancel();
    }
}

} // namespace casement::ui
