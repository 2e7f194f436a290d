#pragma once

#include "ui/viewer/document.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {

class PreviewGrid;

/// Joins the rows on screen with another table, after showing how their keys match.
class JoinDialog : public FormDialog {
public:
    JoinDialog(Document& document, QWidget* parent);

private:
    static constexpr int mostKeys = 3;

    void chooseOther();
    Action action() const;
    void count();

    Document& m_document;
    std::vector<EntryPtr> m_tables;
    QComboBox* m_other = nullptr;
    std::array<QComboBox*, mostKeys> m_left{};
    std::array<QComboBox*, mostKeys> m_right{};
    QComboBox* m_type = nullptr;
    PreviewGrid* m_counts;
};

} // namespace casement::ui
