#include "ui/jobs/jobindicator.h"

#include "ui/jobs/job.h"
#include "ui/widgets/widgets.h"

#include <QProgressBar>

namespace casement::ui {
namespace {

std::vector<TicketPtr> shownTickets()
{
    std::vector<TicketPtr> tickets = Jobs::instance().running();
    std::erase_if(tickets, [](const TicketPtr& ticket) {
        return ticket->title.isEmpty() || ticket->progress.isCancelled();
    });
    return tickets;
}

} // namespace

JobIndicator::JobIndicator() : m_title(plainLabel()), m_bar(new QProgressBar)
{
    m_bar->setFixedSize(120, fontMetrics().height());
    m_bar->setAccessibleName(phrase("Progress"));
    setLayout(row({m_title, m_bar, flatButton(phrase("Cancel"), cancelNewest)}));
    hide();
    m_timer.setInterval(120);
    connect(&m_timer, &QTimer::timeout, this, &JobIndicator::refresh);
    connect(&Jobs::instance(), &Jobs::changed, this, [this] {
        if (shownTickets().empty())
            refresh();
        else if (!m_timer.isActive())
            m_timer.start();
    });
}

void JobIndicator::cancelNewest()
{
    if (const std::vector<TicketPtr> tickets = shownTickets(); !tickets.empty())
        tickets.back()->progress.cancel();
}

void JobIndicator::refresh()
{
    const std::vector<TicketPtr> tickets = shownTickets();
    setVisible(!tickets.empty());
    if (tickets.empty()) {
        m_timer.stop();
        return;
    }
    const QString title = excerpt(tickets.back()->title, 40);
    m_title->setText(tickets.size() == 1 ? title : phrase("%1, and %2 more", title, tickets.size() - 1));
    // A server does not tell how far it is, and then the bar only shows that work goes on.
    const int percent = tickets.back()->progress.percent();
    m_bar->setMaximum(percent > 0 ? 100 : 0);
    m_bar->setValue(percent);
}

} // namespace casement::ui
