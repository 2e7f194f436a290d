#include "ui/filter/filterbar.h"

#include "core/expr/compose.h"
#include "ui/filter/wherebox.h"
#include "ui/theme/icons.h"
#include "ui/widgets/banner.h"

#include <QMenu>

namespace casement::ui {

FilterBar::FilterBar(Document& document, QStringList& history)
    : m_document(document), m_history(history), m_box(named(new WhereBox, phrase("WHERE"))),
      m_chips(panel(row({}))), m_message(new Banner)
{
    m_box->setPlaceholderText(phrase("A condition, such as amount > 100 and region in ('N', 'E')"));
    m_box->setClearButtonEnabled(true);
    QToolButton* builder = flatButton(phrase("Filter"), [this] { Q_EMIT builderWanted(); });
    builder->setIcon(icon("add"));
    QLabel* keyword = noteLabel(phrase("WHERE"));
    m_chips->layout()->setContentsMargins(8, 0, 8, 6);
    m_chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QBoxLayout* line =
        row({keyword, m_box,
             iconButton("history", phrase("Earlier filters"), [this] { showHistory(*m_box); }), builder},
            6);
    line->insertSpacing(0, 4);
    setLayout(stack({line, m_chips, m_message}, 0, 0));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setFocusProxy(m_box);

    connect(m_box, &QLineEdit::returnPressed, this, [this] { m_document.setWhere(m_box->text()); });
    connect(m_box, &QLineEdit::textEdited, this, [this](const QString& text) {
        if (text.isEmpty())
            m_document.setWhere({});
    });
    onKeys(m_box, {Qt::Key_Down}, [this] { showHistory(*m_box); });
    onKeys(m_box, {Qt::Key_Escape}, [this] {
        showFilter();
        Q_EMIT left();
    });
    connect(&document, &Document::filterChanged, this, &FilterBar::showFilter);
    connect(&document, &Document::viewChanged, this, [this] {
        if (m_box->text().trimmed() == m_document.where())
            m_message->say(m_document.notes().join(u' '), Banner::News);
    });
    connect(&document, &Document::whereRefused, this, [this](const QString& where, const Status& why) {
        m_box->setText(why.IsCancelled() ? m_document.where() : where);
        m_box->markError(why);
        m_message->say(why);
    });
    showFilter();
}

void FilterBar::showFilter()
{
    constexpr qsizetype remembered = 20;
    const QString& where = m_document.where();
    // What the user has begun to type meanwhile stays.
    if (!(m_box->hasFocus() && m_box->isModified() && where.isEmpty()))
        m_box->setText(where);
    m_box->setColumns(m_document.table().columnNames());
    m_message->say(m_document.notes().join(u' '), Banner::News);
    if (!where.isEmpty()) {
        m_history.removeAll(where);
        m_history = (QStringList{where} + m_history).mid(0, remembered);
    }
    showChips();
}

void FilterBar::showChips()
{
    constexpr qsizetype mostChips = 30;
    auto* chips = static_cast<QBoxLayout*>(m_chips->layout());
    clear(*chips);
    const QStringList conditions = expr::splitConditions(m_document.where());
    for (qsizetype index = 0; index < std::min(conditions.size(), mostChips); ++index) {
        QToolButton* chip = flatButton(plainCaption(conditions[index]) + "  ✕", [=, this] {
            QStringList rest = conditions;
            rest.removeAt(index);
            m_box->setModified(false);
            m_document.setWhere(expr::joinConditions(rest));
        });
        chip->setProperty("chip", true);
        chip->setToolButtonStyle(Qt::ToolButtonTextOnly);
        chip->setMinimumWidth(40);
        chip->setAccessibleName(phrase("Remove %1", conditions[index]));
        chip->setToolTip(plainTip(chip->accessibleName()));
        chips->addWidget(chip);
    }
    chips->addStretch();
    m_chips->setVisible(!conditions.isEmpty());
}

void FilterBar::showHistory(QWidget& below)
{
    QMenu* menu = popupMenu(this);
    for (const QString& where : std::as_const(m_history))
        menu->addAction(plainCaption(where, 100), this, [=, this] { m_document.setWhere(where); });
    if (m_history.isEmpty())
        menu->addAction(phrase("No filters yet"))->setEnabled(false);
    menu->popup(below.mapToGlobal(below.rect().bottomLeft()));
}

} // namespace casement::ui
