#pragma once

#include "core/query/query.h"
#include "ui/session/session.h"
#include "ui/viewer/shownrows.h"
#include "ui/viewer/viewsettings.h"

#include <QTimer>

namespace casement::ui {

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
    const QStringList& notes() const { return m_shown.notes; }
    /// The rows that pass, in the table's order, and the same sorted.
    const RowsPtr& rows() const { return m_shown.rows; }
    const View& view() const { return m_shown.sorted.view; }
    /// The same, with which of them are at hand.
    const PartialView& shown() const { return m_shown.sorted; }
    /// Also those that do not pass. -1 until a server has told.
    int64_t rowCount() const { return m_shown.total; }
    /// Fetches these rows if they are not at hand, once the user stops scrolling.
    void wantRows(int64_t first, int64_t end);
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
    /// Other rows of the same view are at hand.
    void pageChanged();
    void layoutChanged();
    /// The view stays as it was.
    void whereRefused(const QString& where, const arrow::Status& why);

private:
    void followCatalog();
    void prepare(bool moved);
    void take(const Result<ShownRows>& result, bool moved);
    void fetchPage();

    Session& m_session;
    ShownRows m_shown;
    EntryPtr m_wantedEntry;
    QString m_wantedWhere;
    std::vector<SortKey> m_wantedSort;
    ColumnLayout m_layout;
    /// The server's rows have changed since they were counted.
    bool m_stale = false;
    Job m_job;
    int64_t m_wantedTop = 0;
    QTimer m_scrolling;
    Job m_paging;
};

} // namespace casement::ui
