#pragma once

#include "core/base/result.h"
#include "core/table/table.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace casement::ui {

/// A line for an expression, which completes names and underlines the place of an error.
class WhereBox : public QLineEdit {
    Q_OBJECT

public:
    explicit WhereBox(const QString& text = {});

    void setColumns(const QStringList& names);
    /// Lasts until the text is edited.
    void markError(const Status& status);
    /// Text that is marked, if any.
    QString markedText() const { return text().mid(m_errorBegin, m_errorEnd - m_errorBegin); }

protected:
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The start of the word before the cursor, or -1 inside quotes.
    int wordStart() const;
    void offerCompletions();
    void complete(const QString& word);

    QCompleter* m_completer;
    QStringListModel* m_words;
    QStringList m_columns;
    qsizetype m_errorBegin = 0;
    qsizetype m_errorEnd = 0;
};

/// `hint` shows while it is empty.
WhereBox* whereBox(const QString& text, const QStringList& columns, const QString& hint);

} // namespace casement::ui
