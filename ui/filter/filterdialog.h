#pragma once

#include "core/query/profile.h"
#include "ui/viewer/document.h"
#include "ui/widgets/formdialog.h"

class QPlainTextEdit;
class QTabWidget;

namespace casement::ui {

class CheckList;

/// Builds a condition on one column by pointing and pasting, and adds it to the WHERE.
class FilterDialog : public FormDialog {
public:
    FilterDialog(Document& document, int column, QWidget* parent);

private:
    enum Page { Values, Pasted, Between, Containing };

    const Column& column() const { return m_rows->shape()->column(m_column->currentIndex()); }
    void countValues();
    void showValues(const Profile& profile);
    Result<QString> condition() const;
    Result<QString> pastedCondition() const;
    Result<QString> rangeCondition() const;

    RowsPtr m_rows;
    QComboBox* m_column;
    QTabWidget* m_pages;
    CheckList* m_list;
    QLabel* m_listNote;
    std::vector<Value> m_values;
    QPlainTextEdit* m_pasted;
    QLineEdit* m_from = nullptr;
    QLineEdit* m_to = nullptr;
    QLineEdit* m_part = nullptr;
    QCheckBox* m_negated = nullptr;
    Job m_counting;
};

} // namespace casement::ui
