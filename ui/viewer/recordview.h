#pragma once

#include "ui/grid/grid.h"

class QLabel;

namespace casement::ui {

class ContentView;

/// The grid's current row from top to bottom, and the whole of its current cell.
class RecordView : public QWidget {
public:
    explicit RecordView(Grid& source);

protected:
    void showEvent(QShowEvent*) override { follow(); }

private:
    void follow();

    Grid& m_source;
    QLabel* m_title;
    Grid* m_fields;
    ContentView* m_content;
    Job m_reading;
    bool m_following = false;
};

} // namespace casement::ui
