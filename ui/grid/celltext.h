#pragma once

#include "core/query/view.h"
#include "core/table/format.h"

namespace casement::ui {

/// How the cells of one column read on screen.
class CellText {
public:
    /// Learns from a sample of the rows. With `labelled`, value labels stand in for their values.
    CellText(const View& view, int column, bool labelled);

    /// On one line, with missing values and blanks at the edges made visible.
    QString of(const Value& value) const;
    /// The same, or the value's label or kind of missing.
    QString at(const View& view, int64_t row) const;
    /// Invisible digits that, put after a number, align its decimal point with the others'.
    QString padding(const QString& text) const;
    bool isRightAligned() const { return isNumeric(m_type) && m_labels.isEmpty(); }
    const QString& longestSampled() const { return m_longest; }

private:
    int m_column;
    ValueLabels m_labels;
    ColumnType m_type;
    Format m_format;
    qsizetype m_decimals = 0;
    QString m_longest;
};

} // namespace casement::ui
