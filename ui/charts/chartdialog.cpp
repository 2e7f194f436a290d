#include "ui/charts/chartdialog.h"

#include "ui/charts/chartpainter.h"
#include "ui/files/filedialogs.h"

#include <QPainter>

namespace casement::ui {

class ChartCanvas : public QWidget {
public:
    const std::shared_ptr<const Plot>& plot() const { return m_plot; }

    void setPlot(std::shared_ptr<const Plot> plot)
    {
        m_plot = std::move(plot);
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        if (m_plot)
            paintChart(painter, rect(), *m_plot, palette());
        else
            painter.fillRect(rect(), palette().base());
    }

private:
    std::shared_ptr<const Plot> m_plot;
};

ChartDialog::ChartDialog(Document& document, const Column& column, QWidget* parent)
    : FormDialog(phrase("Chart of %1", excerpt(document.entry().name)), {}, parent), m_document(document),
      m_kind(named(choiceBox({phrase("Histogram"), phrase("Bars"), phrase("Line"), phrase("Scatter")}),
                   phrase("Kind"))),
      m_x(named(choiceBox(document.table().columnNames(), column.name), phrase("Across"))),
      m_statistic(named(choiceBox(statisticNames()), phrase("Statistic"))),
      m_y(named(choiceBox(QStringList{QString()} + document.table().columnNames()), phrase("Up"))),
      m_canvas(named(new ChartCanvas, phrase("Chart")))
{
    m_kind->setCurrentIndex(static_cast<int>(holdsBytes(column.type)  ? PlotKind::Bars
                                             : isNumeric(column.type) ? PlotKind::Histogram
                                                                      : PlotKind::Line));
    for (QComboBox* box : {m_kind, m_x, m_statistic, m_y})
        watch(box);
    body()->addLayout(row({m_kind, plainLabel(phrase("Across")), m_x, plainLabel(phrase("Up")), m_statistic,
                           plainLabel(phrase("of")), m_y, 1}));
    body()->addWidget(m_canvas, 1);
    m_canvas->setMinimumSize(400, 240);
    addButton(phrase("Save as PNG or SVG…"), [this] {
        askWhereToSave(this, phrase("Save chart"), m_x->currentText(), {{"PNG", ".png"}, {"SVG", ".svg"}},
                       [this](const QString& path) { saveTo(path); });
    });
    resize(880, 560);
    connect(&document, &Document::filterChanged, this, &ChartDialog::compute);
    connect(m_kind, &QComboBox::activated, this, &ChartDialog::suitColumns);
    onChange([this] { compute(); });
}

const Plot* ChartDialog::plot() const
{
    return m_canvas->plot().get();
}

void ChartDialog::suitColumns()
{
    const auto kind = static_cast<PlotKind>(m_kind->currentIndex());
    const Table& table = m_document.table();
    QStringList numbers;
    for (const Column& column : table.columns()) {
        if (isNumeric(column.type))
            numbers.append(column.name);
    }
    const int across = table.indexOf(m_x->currentText());
    if (kind != PlotKind::Bars && across >= 0 && holdsBytes(table.column(across).type))
        m_x->setCurrentText(numbers.value(0));
    numbers.removeOne(m_x->currentText());
    if (kind == PlotKind::Scatter && m_y->currentIndex() == 0)
        m_y->setCurrentText(numbers.value(0));
}

void ChartDialog::compute()
{
    const PlotRequest request{static_cast<PlotKind>(m_kind->currentIndex()),
                              m_x->currentText(),
                              {static_cast<Statistic>(m_statistic->currentIndex()), m_y->currentText()}};
    m_statistic->setEnabled(request.kind == PlotKind::Bars || request.kind == PlotKind::Line);
    m_y->setEnabled(request.kind != PlotKind::Histogram);
    m_canvas->setPlot(nullptr);
    m_plotting.cancel();
    if (request.y.column.isEmpty() &&
        (request.kind == PlotKind::Scatter ||
         (m_statistic->isEnabled() && request.y.statistic != Statistic::Count))) {
        message().say(phrase("Choose the column that goes up."), Banner::News);
        return;
    }
    setSummary(phrase("Working…"));
    m_plotting.start(
        {},
        [rows = m_document.rows(), request](Progress& progress) -> Result<Plot> {
            if (!rows->inMemory())
                return refuse("A chart needs the rows in memory.");
            return makePlot(*rows->inMemory(), request, progress);
        },
        [this](const Result<Plot>& plot) {
            message().say(plot.status());
            const QString rows = counted(m_document.view().rowCount(), "%1 row", "%1 rows");
            setSummary(m_document.where().isEmpty()
                           ? rows
                           : phrase("%1 where %2", rows, excerpt(m_document.where())));
            if (plot.ok())
                m_canvas->setPlot(std::make_shared<const Plot>(*plot));
        });
}

void ChartDialog::saveTo(const QString& path)
{
    if (!plot())
        return;
    m_saving.start(
        {},
        [plot = m_canvas->plot(), path, size = m_canvas->size(), colors = palette(),
         font = font()](Progress&) { return saveChart(*plot, path, size, colors, font); },
        [=, this](const Status& status) {
            message().say(status);
            if (status.ok())
                setSummary(phrase("Saved to %1.", path));
        });
}

} // namespace casement::ui
