#pragma once

#include "ui/grid/grid.h"

class QLabel;
class QLineEdit;

namespace casement::ui {

/// Finds text in all the cells of a grid.
class FindBar : public QWidget {
public:
    explicit FindBar(Grid& grid);

    void begin();
    void find(Direction direction);

private:
    Grid& m_grid;
    QLineEdit* m_text;
    QLabel* m_result;
    Job m_finding;
};

} // namespace casement::ui
