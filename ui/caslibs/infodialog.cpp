#include "ui/caslibs/infodialog.h"

#include "ui/grid/grid.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {
namespace {

TablePtr turned(const TablePtr& table)
{
    // These are in the results only because CAS has them.
    static const QStringList constants{"IndexedColumns", "Encoding",  "JavaCharSet",
                                       "Repeated",       "MultiPart", "Compressed"};
    std::vector<std::vector<Value>> fields;
    for (int index = 0; index < table->columnCount(); ++index) {
        const QString& name = table->column(index).name;
        const bool isForPrograms = constants.contains(name) || table->indexOf(name + "Formatted") >= 0;
        if (const Value value = table->value(0, index); !isMissing(value) && !isForPrograms)
            fields.push_back({textValue(QString(name).remove("Formatted")),
                              textValue(displayText(value, table->column(index)))});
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
