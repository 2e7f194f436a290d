#pragma once

#include "core/base/result.h"
#include "ui/widgets/widgets.h"

namespace casement::ui {

/// A strip with a message, hidden while it has none.
class Banner : public QWidget {
public:
    enum Tone { News, Problem };

    Banner();

    void say(const QString& text, Tone tone = Problem);
    /// Nothing for success or a cancellation.
    void say(const Status& status);
    QString text() const { return m_label->text(); }

    QToolButton* addButton(const QString& text, const Handler& click);
    void addCloseButton();

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QLabel* m_label;
    Tone m_tone = Problem;
};

} // namespace casement::ui
