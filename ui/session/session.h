#pragma once

#include "core/actions/action.h"
#include "ui/jobs/job.h"

namespace casement::ui {

/// Actions to run one after another.
struct Request {
    QString title;
    /// Called on the worker, so it may look at the disk.
    std::function<std::vector<Action>(const CatalogState&)> plan;
    /// Edits keep their order. Reading and writing files need not hold them up.
    Jobs::Lane lane = Jobs::InTurn;

    static Request of(const Action& action, const QString& title, Jobs::Lane lane = Jobs::InTurn);
};

/// The window's way to the catalog. It runs actions on workers, and tells the panels what changed.
class Session : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const Outcome&)>;
    using Ended = std::function<void(const Status&)>;

    explicit Session(QString home);
    ~Session() override;

    const QString& home() const { return m_home; }
    const CatalogState& state() const { return *m_state; }
    /// For workers that only read.
    const std::shared_ptr<Catalog>& catalog() const { return m_catalog; }

    /// Whether the addresses are those of a database's tables.
    bool holdsTables(const QStringList& files) const;

    /// `done` follows each action that succeeds. Without `ended`, an error goes to failed().
    void perform(const Request& request, const Done& done = {}, const Ended& ended = {});
    void perform(const Action& action, const Done& done = {});
    void performScript(const QString& script, const Done& done, const Ended& ended);
    /// Whether a change or a save is under way.
    bool isWriting() const { return m_writing > 0; }
    /// Looks for changes by other programs.
    void refresh(const std::function<void()>& done = {});

    /// For an action's `done`: opens the table that it made.
    Done showing();

Q_SIGNALS:
    void changed();
    /// For the history. A `passing` action only looked, and gives way to the next of its kind.
    void performed(const casement::Action& action, bool passing);
    void noted(const QStringList& notes);
    void failed(const QString& message);
    void tableWanted(const QString& id);
    /// A table that is open in place was appended to or replaced.
    void changedOnServer(const QString& id);

private:
    using Report = std::function<void(const Action&, const Outcome&)>;
    void start(const QString& title, Jobs::Lane lane,
               const std::function<Status(Catalog&, Progress&, const Report&)>& work, const Done& done,
               const Ended& ended);
    void takeState();

    QString m_home;
    std::shared_ptr<Catalog> m_catalog;
    StatePtr m_state;
    std::atomic<int> m_writing = 0;
};

/// The table as an action's parameter.
QVariantMap referenceTo(const TableEntry& entry, const QString& where = {});
/// "caslib.name"
QString fullName(const TableEntry& entry);

/// `arguments` with a text that is not blank.
QVariantMap withText(QVariantMap arguments, const QString& name, const QString& text);

} // namespace casement::ui
