#include "ui/caslibs/infodialog.h"

#include "ui/grid/grid.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {
namespace {

TablePtr turned(const TablePtr& table)
{
    std::vector<std::vector<Value>> fields;
    for (int index = 0; index < table->columnCount(); ++index) {
        if (const Value value = table->value(0, index); !isMissing(value))
            fields.push_back(
                {textValue(table->column(index).name), textValue(displayText(value, table->column(index)))});
    }
    return Table::fromRows({{phrase("Property")}, {phrase("Value")}}, fields).ValueOr(table);
}

} // namespace

void showInfo(Session& session, const Action& action, const QString& title, InfoShape shape, QWidget* parent)
{
    session.perform(Request::of(action, title, Jobs::AtOnce), [=](const Outcome& outcome) {
        const bool record = shape == InfoShape::Record && outcome.table->rowCount() == 1;
        auto* dialog = new FormDialog(excerpt(title), {}, parent);
        auto* grid = new Grid(title, Grid::Report);
        dialog->body()->addWidget(grid);
        grid->setTable(record ? turned(outcome.table) : outcome.table);
        dialog->setSummary(outcome.notes.join(u' '));
        dialog->resize(record ? 640 : 960, 520);
        dialog->show();
        grid->setFocus();
    });
}

} // namespace casement::ui
