#pragma once

#include "core/table/table.h"
#include "ui/jobs/job.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace casement::ui {

/// The whole of one cell: its text, or for bytes the image or text that they hold, to be saved or opened.
class ContentView : public QWidget {
public:
    ContentView();

    /// A null table shows nothing.
    void showCell(const TablePtr& table, int64_t row, int column);

protected:
    /// An image is decoded to fit.
    void resizeEvent(QResizeEvent*) override;

private:
    void save(const QString& path, bool thenOpen);
    QString fileName() const;

    TablePtr m_table;
    int64_t m_row = 0;
    int m_column = 0;
    QPlainTextEdit* m_text;
    QLabel* m_image;
    QLabel* m_note;
    QWidget* m_buttons;
    Job m_reading;
    Job m_saving;
};

} // namespace casement::ui
