#pragma once

#include "ui/viewer/document.h"

#include <QWidget>

class QBoxLayout;

namespace casement::ui {

class Banner;
class WhereBox;

/// The WHERE box, and its conditions as chips that can be taken out.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    /// `history` is shared by all tabs, newest first.
    FilterBar(Document& document, QStringList& history);

Q_SIGNALS:
    void builderWanted();
    /// The user is done with the box.
    void left();

private:
    void showFilter();
    void showChips();
    void showHistory(QWidget& below);

    Document& m_document;
    QStringList& m_history;
    WhereBox* m_box;
    QWidget* m_chips;
    Banner* m_message;
};

} // namespace casement::ui
