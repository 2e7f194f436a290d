#include "ui/filter/wherebox.h"

#include "core/expr/compose.h"
#include "core/expr/function.h"
#include "core/expr/place.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QStringListModel>

namespace casement::ui {

WhereBox::WhereBox(const QString& text)
    : QLineEdit(text), m_completer(new QCompleter(this)), m_words(new QStringListModel(this))
{
    setFont(codeFont());
    setMaxLength(INT_MAX);
    m_completer->setModel(m_words);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &WhereBox::complete);
    connect(this, &QLineEdit::textEdited, this, &WhereBox::offerCompletions);
    connect(this, &QLineEdit::textChanged, this, [this] { markError(Status::OK()); });
}

void WhereBox::setColumns(const QStringList& names)
{
    m_columns = names;
}

void WhereBox::markError(const Status& status)
{
    const std::optional<expr::Span> place = expr::placeOf(status);
    m_errorEnd = place ? std::min(std::max(place->end, place->begin + 1), text().size()) : 0;
    m_errorBegin = place ? std::max<qsizetype>(0, std::min(place->begin, m_errorEnd - 1)) : 0;
    update();
}

int WhereBox::wordStart() const
{
    const QString before = text().first(cursorPosition());
    QChar quote;
    for (const QChar c : before) {
        if (c == quote || (quote.isNull() && (c == u'\'' || c == u'"')))
            quote = c == quote ? QChar() : c;
    }
    int start = cursorPosition();
    while (start > 0 && (before[start - 1].isLetterOrNumber() || before[start - 1] == u'_'))
        --start;
    return quote.isNull() ? start : -1;
}

void WhereBox::offerCompletions()
{
    constexpr qsizetype mostOffered = 50;
    static const QStringList keywords{"and",     "or", "not", "in", "is", "between", "contains", "like",
                                      "missing", "eq", "ne",  "lt", "le", "gt",      "ge"};
    const int start = wordStart();
    const QString word = start < 0 ? QString() : text().mid(start, cursorPosition() - start);
    QStringList offers;
    if (!word.isEmpty() && !word.front().isDigit() &&
        !(m_columns + keywords).contains(word, Qt::CaseInsensitive)) {
        const auto offer = [&](const QStringList& names, auto spell) {
            for (const QString& name : names) {
                if (offers.size() < mostOffered && name.startsWith(word, Qt::CaseInsensitive))
                    offers.append(spell(name));
            }
        };
        offer(m_columns, expr::quoteName);
        offer(word.size() > 1 ? keywords : QStringList(), std::identity());
        offer(word.size() > 1 ? expr::functionNames() : QStringList(),
              [](const QString& name) { return QString(name + u'('); });
    }
    m_words->setStringList(offers);
    if (offers.isEmpty()) {
        m_completer->popup()->hide();
        return;
    }
    m_completer->complete(QRect(cursorRect().left(), 0, 240, height()));
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void WhereBox::complete(const QString& word)
{
    const int start = std::max(0, wordStart());
    setSelection(start, cursorPosition() - start);
    insert(word);
    m_completer->popup()->hide();
}

bool WhereBox::focusNextPrevChild(bool next)
{
    if (!next || !m_completer->popup()->isVisible())
        return QLineEdit::focusNextPrevChild(next);
    complete(m_completer->popup()->currentIndex().data().toString());
    return true;
}

void WhereBox::keyPressEvent(QKeyEvent* event)
{
    // The list takes these keys if the box does not.
    constexpr std::array listKeys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Escape};
    if (m_completer->popup()->isVisible() && std::ranges::count(listKeys, event->key()) > 0)
        event->ignore();
    else
        QLineEdit::keyPressEvent(event);
}

void WhereBox::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (m_errorEnd == 0)
        return;
    const auto widthTo = [&](qsizetype end) {
        return QFontMetricsF(font()).horizontalAdvance(text().first(end));
    };
    const double origin = cursorRect().center().x() - widthTo(cursorPosition());
    const double left = std::max(0.0, origin + widthTo(m_errorBegin));
    const double right = std::min<double>(width(), origin + widthTo(m_errorEnd));
    const double line = height() - 4.5;
    QPainterPath wave(QPointF(left, line));
    for (int step = 1; left + step * 2 <= right + 1; ++step)
        wave.lineTo(left + step * 2, line + step % 2 * 2);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(wave, QPen(amber(palette()), 1.4));
}

WhereBox* whereBox(const QString& text, const QStringList& columns, const QString& hint)
{
    auto* box = new WhereBox(text);
    box->setColumns(columns);
    box->setPlaceholderText(hint);
    return box;
}

} // namespace casement::ui
