#pragma once

#include "ui/grid/grid.h"
#include "ui/viewer/document.h"

class QLabel;

namespace casement::ui {

/// What was odd in the files that a table came from.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document);

Q_SIGNALS:
    void rowChosen(qint64 sourceRow);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();
    void save();

    Document& m_document;
    std::shared_ptr<const ImportReport> m_report;
    QLabel* m_account;
    Grid* m_grid;
    Job m_listing;
    Job m_saving;
};

} // namespace casement::ui
