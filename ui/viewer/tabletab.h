#pragma once

#include "ui/grid/grid.h"
#include "ui/viewer/document.h"

namespace casement::ui {

class Banner;
class ColumnPanel;
class Commands;
class FilterBar;
class FindBar;
class ProblemsPanel;
class RecordView;

/// Everything that a tab shows of one table.
class TableTab : public QWidget {
    Q_OBJECT

public:
    TableTab(Session& session, Commands& commands, const EntryPtr& entry, const ViewSettings& settings,
             QStringList& whereHistory);

    Document& document() const { return *m_document; }
    Grid& grid() const { return *m_grid; }
    FilterBar& filterBar() const { return *m_filter; }
    FindBar& findBar() const { return *m_find; }
    ColumnPanel& columnPanel() const { return *m_columns; }
    RecordView& recordView() const { return *m_record; }
    ProblemsPanel& problems() const { return *m_problems; }

    /// The column that the cursor is in, or the first if all are hidden.
    const Column& currentColumn() const
    {
        return m_document->table().column(std::max(0, m_grid->currentColumn()));
    }
    /// Moves to a row of the table, lifting the filter if that hides it.
    void reveal(int64_t sourceRow);

private:
    void connectGrid(Commands& commands);
    void showView(bool moved);
    void editCell(int64_t sourceRow, int index, const QString& text);

    Document* m_document;
    Grid* m_grid;
    FilterBar* m_filter;
    FindBar* m_find;
    ColumnPanel* m_columns;
    RecordView* m_record;
    ProblemsPanel* m_problems;
    Banner* m_problemsBanner;
    std::shared_ptr<const ImportReport> m_announced;
    int64_t m_rowToReveal = -1;
    Job m_revealing;
};

} // namespace casement::ui
