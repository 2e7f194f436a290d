#include "ui/session/session.h"

#include "core/actions/script/runner.h"

namespace casement::ui {

Request Request::of(const Action& action, const QString& title, Jobs::Lane lane)
{
    return {title, [action](const CatalogState&) { return std::vector{action}; }, lane};
}

Session::Session(QString home)
    : m_home(std::move(home)), m_catalog(std::make_shared<Catalog>(m_home)), m_state(m_catalog->state())
{
}

Session::~Session()
{
    Jobs::instance().cancelAndWait();
}

bool Session::holdsTables(const QStringList& files) const
{
    const auto place = splitAddress(files.value(0));
    return place && m_state->findCaslib(place->first).ValueOr(Caslib()).holdsTables();
}

void Session::perform(const Request& request, const Done& done, const Ended& ended)
{
    const auto work = [this, plan = request.plan](Catalog& catalog, Progress& progress,
                                                  const Report& report) -> Status {
        for (const Action& action : plan(*catalog.state())) {
            const int writes = action.name == "table.loadTable" ? 0 : 1;
            m_writing += writes;
            const auto ending = qScopeGuard([&] { m_writing -= writes; });
            ARROW_ASSIGN_OR_RAISE(const Outcome outcome, runAction(action, catalog, progress));
            report(action, outcome);
        }
        return Status::OK();
    };
    start(request.title, request.lane, work, done, ended);
}

void Session::perform(const Action& action, const Done& done)
{
    perform(Request::of(action, phrase("Working")), done);
}

void Session::performScript(const QString& script, const Done& done, const Ended& ended)
{
    const auto work = [this, script](Catalog& catalog, Progress& progress, const Report& report) {
        ++m_writing;
        const auto ending = qScopeGuard([this] { --m_writing; });
        return runScript(script, catalog, progress, report);
    };
    start(phrase("Running the script"), Jobs::AtOnce, work, done, ended);
}

void Session::start(const QString& title, Jobs::Lane lane,
                    const std::function<Status(Catalog&, Progress&, const Report&)>& work, const Done& done,
                    const Ended& ended)
{
    const Report report = [this, done](const Action& action, const Outcome& outcome) {
        QMetaObject::invokeMethod(this, [this, done, action, outcome] {
            takeState();
            Q_EMIT performed(action, false);
            Q_EMIT noted(outcome.notes);
            for (const QString& id : outcome.changedOnServer)
                Q_EMIT changedOnServer(id);
            if (done)
                done(outcome);
        });
    };
    Jobs::instance().start(
        title,
        [this, work, report, ended](Progress& progress) {
            return [this, ended, status = work(*m_catalog, progress, report)] {
                takeState();
                if (status.IsCancelled())
                    Q_EMIT noted({messageOf(status)});
                if (ended)
                    ended(status);
                else if (!status.ok() && !status.IsCancelled())
                    Q_EMIT failed(messageOf(status));
            };
        },
        lane);
}

void Session::refresh(const std::function<void()>& done)
{
    Jobs::instance().start(
        {},
        [this, done](Progress&) {
            m_catalog->refresh();
            return [this, done] {
                takeState();
                if (done)
                    done();
            };
        },
        Jobs::InTurn);
}

Session::Done Session::showing()
{
    return [this](const Outcome& outcome) {
        if (outcome.entry)
            Q_EMIT tableWanted(outcome.entry->id);
    };
}

void Session::takeState()
{
    StatePtr old = std::exchange(m_state, m_catalog->state());
    if (old != m_state)
        Q_EMIT changed();
    if (!m_state->warnings.isEmpty() && old->warnings != m_state->warnings)
        Q_EMIT failed(m_state->warnings.join(u'\n'));
    Jobs::instance().discard(std::move(old));
}

QVariantMap withText(QVariantMap arguments, const QString& name, const QString& text)
{
    if (!text.trimmed().isEmpty())
        arguments[name] = text.trimmed();
    return arguments;
}

QVariantMap referenceTo(const TableEntry& entry, const QString& where)
{
    return withText({{"name", entry.name}, {"caslib", entry.caslib}}, "where", where);
}

QString fullName(const TableEntry& entry)
{
    return entry.caslib + u'.' + entry.name;
}

} // namespace casement::ui
