#include "ui/window/statusline.h"

#include "core/query/moments.h"
#include "ui/jobs/jobindicator.h"
#include "ui/viewer/tabletab.h"
#include "ui/widgets/brieftext.h"
#include "ui/widgets/widgets.h"

namespace casement::ui {

StatusLine::StatusLine()
    : m_size(named(plainLabel(), phrase("Table size"))),
      m_selection(named(plainLabel(), phrase("Selection"))), m_note(noteLabel())
{
    setSizeGripEnabled(false);
    m_note->setWordWrap(false);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_size->setContentsMargins(6, 0, 18, 0);
    m_selection->setContentsMargins(12, 0, 6, 0);
    m_selection->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* indicator = new JobIndicator;
    setMinimumHeight(indicator->sizeHint().height() + 6);
    addWidget(m_size);
    addWidget(m_note, 1);
    addPermanentWidget(m_selection);
    addPermanentWidget(indicator);
    m_fading.setSingleShot(true);
    m_fading.setInterval(std::chrono::seconds(10));
    connect(&m_fading, &QTimer::timeout, m_note, &QLabel::clear);
}

void StatusLine::follow(TableTab* tab)
{
    m_following = std::make_unique<QObject>();
    m_measuring.cancel();
    m_summing.cancel();
    m_size->clear();
    m_selection->clear();
    if (!tab)
        return;
    connect(&tab->document(), &Document::viewChanged, m_following.get(), [=, this] { showSize(*tab); });
    connect(&tab->document(), &Document::layoutChanged, m_following.get(), [=, this] { showSize(*tab); });
    connect(&tab->grid(), &Grid::cursorMoved, m_following.get(), [=, this] { sumSelection(*tab); });
    showSize(*tab);
    sumSelection(*tab);
}

void StatusLine::note(const QString& text)
{
    m_note->setText(excerpt(text, 300));
    m_fading.start();
}

void StatusLine::showSize(const TableTab& tab)
{
    const auto share = [](int64_t part, int64_t whole, const QString& all) {
        return part == whole ? all : phrase("%1 of %2", grouped(part), all);
    };
    const Document& document = tab.document();
    const TablePtr table = document.entry().table;
    const int64_t rows = document.rowCount();
    QString size =
        (rows < 0 ? QString()
                  : share(document.view().rowCount(), rows, counted(rows, "%1 row", "%1 rows")) + "  ·  ") +
        share(std::ssize(tab.grid().shownColumns()), table->columnCount(),
              counted(table->columnCount(), "%1 column", "%1 columns"));
    // No header shows these.
    for (const SortKey& key : document.sort()) {
        if (document.layout().hidden.contains(key.column))
            size += "  ·  " + phrase("sorted by %1", excerpt(key.column));
    }
    m_measuring.cancel();
    m_size->setText(document.entry().onServer ? size + "  ·  " + phrase("in place") : size);
    if (document.entry().onServer)
        return;
    m_measuring.start(
        {}, [table](Progress&) { return table->byteCount(); },
        [=, this](int64_t bytes) { m_size->setText(size + "  ·  " + byteSize(bytes)); });
}

void StatusLine::sumSelection(const TableTab& tab)
{
    m_summing.cancel();
    m_selection->clear();
    const Range range = tab.grid().selection();
    if (range.cellCount() < 2)
        return;
    m_summing.start(
        {}, [range](Progress& progress) { return summarise(range, progress); },
        [this](const Result<RangeSummary>& result) {
            if (!result.ok()) {
                note(messageOf(result.status()));
                return;
            }
            const auto [values, numbers, sum] = *result;
            const QString count = phrase("Count %1", grouped(values));
            m_selection->setText(
                numbers == 0
                    ? count
                    : phrase("Sum %1  ·  Mean %2  ·  %3", roundedText(sum, 14),
                             roundedText(realValue(toReal(sum) / static_cast<double>(numbers))), count));
        });
}

} // namespace casement::ui
