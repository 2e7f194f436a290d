#pragma once

#include "core/query/plot.h"
#include "ui/viewer/document.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {

class ChartCanvas;

/// A chart of the rows on screen, which follows their filter.
class ChartDialog : public FormDialog {
public:
    ChartDialog(Document& document, const Column& column, QWidget* parent);

    /// Null while there is none.
    const Plot* plot() const;
    void saveTo(const QString& path);

private:
    /// Replaces those that this kind of chart cannot show.
    void suitColumns();
    void compute();

    Document& m_document;
    QComboBox* m_kind;
    QComboBox* m_x;
    QComboBox* m_statistic;
    QComboBox* m_y;
    ChartCanvas* m_canvas;
    Job m_plotting;
    Job m_saving;
};

} // namespace casement::ui
