#include "ui/columns/columnpanel.h"

#include "ui/widgets/widgets.h"

namespace casement::ui {

ColumnPanel::ColumnPanel(Document& document) : m_list(new ColumnList(document))
{
    ColumnModel* model = &m_list->columns();
    QLineEdit* search = searchBox(phrase("Search columns"));
    connect(search, &QLineEdit::textChanged, model, &ColumnModel::search);
    onKeys(search, {Qt::Key_Down, Qt::Key_Return}, [=, this] {
        m_list->setCurrentIndex(model->index(0));
        m_list->setFocus();
    });
    setLayout(stack(
        {row({search, iconButton("shown", phrase("Show these columns"), [=] { model->showFound(true); }),
              iconButton("hidden", phrase("Hide these columns"), [=] { model->showFound(false); })},
             6, 2),
         m_list},
        0, 0));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFocusProxy(search);
}

} // namespace casement::ui
