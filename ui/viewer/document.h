#pragma once

#include "core/query/query.h"
#include "ui/grid/columnlayout.h"
#include "ui/session/session.h"

namespace casement::ui {

/// How a user is looking at a table.
struct ViewSettings {
    QString where;
    std::vector<SortKey> sort;
    ColumnLayout layout;

    QJsonObject toJson() const;
    static ViewSettings from(const QJsonObject& object);
};

/// One open table with its filter, sort and layout. The panels of its tab all show this.
class Document : public QObject {
    Q_OBJECT

public:
    Document(Session& session, const EntryPtr& entry, const ViewSettings& settings, QObject* parent);
    ~Document() override;

    Session& session() const { return m_session; }
    /// The revision on screen.
    const TableEntry& entry() const { return *m_shown.entry; }
    const Table& table() const { return *entry().table; }
    /// False while a newer revision, filter or sort is being prepared.
    bool isCurrent() const { return !m_job.isRunning(); }

    const QString& where() const { return m_shown.where; }
    const std::vector<SortKey>& sort() const { return m_shown.sort; }
    const QStringList& notes() const { return m_shown.filtered.notes; }
    /// The rows that pass, in the table's order, and the same sorted.
    const View& filtered() const { return m_shown.filtered.view; }
    const View& view() const { return m_shown.sorted; }
    const ColumnLayout& layout() const { return m_layout; }
    ViewSettings settings() const { return {m_wantedWhere, m_wantedSort, m_layout}; }

    void setWhere(const QString& where);
    void addCondition(const QString& condition);
    void setSort(const std::vector<SortKey>& sort);
    /// With no direction, goes from ascending to descending to unsorted.
    void sortBy(const QString& column, bool keepOthers, std::optional<bool> descending = {});
    void setLayout(const ColumnLayout& layout);

    /// The filtered rows as an action's parameter, and exactly what is on screen.
    QVariantMap rowsReference() const { return referenceTo(entry(), where()); }
    QVariantMap viewReference() const;

Q_SIGNALS:
    /// With `moved`, the user asked for other rows or another order.
    void viewChanged(bool moved);
    void filterChanged();
    void layoutChanged();
    /// The view stays as it was.
    void whereRefused(const QString& where, const arrow::Status& why);

private:
    struct Shown {
        EntryPtr entry;
        QString where;
        std::vector<SortKey> sort;
        Filtered filtered;
        View sorted;
    };

    void followCatalog();
    void prepare(bool moved);
    void take(const Result<Shown>& result, bool moved);

    Session& m_session;
    Shown m_shown;
    EntryPtr m_wantedEntry;
    QString m_wantedWhere;
    std::vector<SortKey> m_wantedSort;
    ColumnLayout m_layout;
    Job m_job;
};

} // namespace casement::ui
