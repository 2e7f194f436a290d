#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QThreadPool>

#include <any>
#include <functional>

namespace casement::ui {

/// One run of work off the GUI thread.
struct Ticket {
    /// Work with a title shows in the status bar.
    QString title;
    Progress progress;
    /// Nobody waits for its result any more.
    bool abandoned = false;
};
using TicketPtr = std::shared_ptr<Ticket>;

/// All work that is under way. For the GUI thread only.
class Jobs : public QObject {
    Q_OBJECT

public:
    enum Lane { AtOnce, InTurn };
    /// Runs on a worker, and returns what to run on the GUI thread.
    using Work = std::function<std::function<void()>(Progress&)>;

    static Jobs& instance();

    TicketPtr start(const QString& title, Work work, Lane lane = AtOnce);
    /// Lets go of something on a worker, as freeing a large table takes time.
    void discard(std::any heavy);

    const std::vector<TicketPtr>& running() const { return m_running; }
    void cancelAndWait();

Q_SIGNALS:
    void changed();

private:
    explicit Jobs(QObject* parent);

    std::vector<TicketPtr> m_running;
    std::array<QThreadPool, 2> m_lanes;
};

/// A place for work of which only the newest counts. Starting more, or destroying it, cancels what runs.
class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// `work(progress)` runs on a worker and must own all that it uses. `done(result)` runs on the GUI
    /// thread.
    template <typename Work, typename Done>
    void start(const QString& title, Work work, Done done)
    {
        cancel();
        m_ticket = Jobs::instance().start(
            title, [this, work = std::move(work), done = std::move(done)](Progress& progress) {
                return [this, result = work(progress), done] {
                    m_ticket.reset();
                    done(result);
                };
            });
    }

    void cancel();
    bool isRunning() const { return m_ticket != nullptr; }

private:
    TicketPtr m_ticket;
};

} // namespace casement::ui
