#pragma once

#include "core/query/aggregate.h"
#include "ui/load/destination.h"
#include "ui/viewer/document.h"

namespace casement::ui {

class PreviewGrid;

/// Groups or cross-tabulates the rows that were on screen when it opened. A cell opens the rows behind it.
class GroupDialog : public FormDialog {
public:
    GroupDialog(Document& document, const Column& column, QWidget* parent);

private:
    struct Choice {
        QStringList down;
        QString across;
        Aggregate aggregate;
    };

    Choice choice() const;
    Action action() const;
    void compute();
    void openRows();

    Document& m_document;
    /// As they were when it opened.
    ShownRows m_rows;
    std::array<QComboBox*, 3> m_down{};
    QComboBox* m_across;
    QComboBox* m_statistic;
    QComboBox* m_of;
    PreviewGrid* m_result;
    /// What the result on screen is of.
    Choice m_shown;
    std::vector<Value> m_acrossValues;
};

} // namespace casement::ui
