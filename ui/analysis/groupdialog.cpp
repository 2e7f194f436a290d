#include "ui/analysis/groupdialog.h"

#include "core/expr/compose.h"
#include "ui/widgets/previewgrid.h"

namespace casement::ui {
namespace {

/// The rows are always counted too.
std::vector<Aggregate> withCount(const Aggregate& aggregate)
{
    return aggregate.column.isEmpty() ? std::vector{aggregate} : std::vector{Aggregate(), aggregate};
}

QVariantMap argumentFor(const Aggregate& aggregate)
{
    QVariantMap argument{{"statistic", statisticNames()[static_cast<int>(aggregate.statistic)]}};
    if (!aggregate.column.isEmpty())
        argument["name"] = aggregate.column;
    return argument;
}

} // namespace

GroupDialog::GroupDialog(Document& document, const Column& column, QWidget* parent)
    : FormDialog(phrase("Group %1", excerpt(document.entry().name)), phrase("Keep as table"), parent),
      m_document(document), m_rows{.entry = std::make_shared<TableEntry>(document.entry()),
                                   .where = document.where(),
                                   .rows = document.rows()},
      m_result(new PreviewGrid(*this))
{
    const QStringList names = QStringList{QString()} + document.table().columnNames();
    // A server could have millions of groups to send for a column that the cursor happens to be in.
    const QString proposed = document.rows()->inMemory() ? column.name : QString();
    m_down = {named(choiceBox(names, proposed), phrase("Group by")),
              named(choiceBox(names), phrase("Then by")), named(choiceBox(names), phrase("And then by"))};
    m_statistic = named(choiceBox(statisticNames()), phrase("Statistic"));
    m_of = named(choiceBox(names), phrase("Of"));
    addField(phrase("Rows"), panel(row({m_down[0], plainLabel(phrase("then")), m_down[1],
                                        plainLabel(phrase("then")), m_down[2], 1})));
    m_across = named(choiceBox(names), phrase("Across"));
    addField(phrase("Columns"), panel(row({m_across, 1})));
    addField(phrase("Show"), panel(row({m_statistic, plainLabel(phrase("of")), m_of, 1})));
    for (QComboBox* box : {m_down[0], m_down[1], m_down[2], m_across, m_statistic, m_of})
        watch(box);
    body()->addWidget(m_result);
    useForm(new QFormLayout);
    body()->addLayout(form());
    const Destination destination(*this, document.session(), document.entry().name + "_groups");
    resize(820, 600);

    connect(m_statistic, &QComboBox::currentIndexChanged, this, [this](int statistic) {
        const auto& columns = m_rows.entry->table->columns();
        const auto number = std::ranges::find(columns, ColumnType::Double, &Column::type);
        if (statistic != 0 && m_of->currentIndex() == 0 && number != columns.end())
            m_of->setCurrentText(number->name);
    });
    connect(m_result, &Grid::activated, this, &GroupDialog::openRows);
    connect(&document, &Document::filterChanged, this, [this] {
        if (m_document.entry().table != m_rows.entry->table) {
            m_rows = {std::make_shared<TableEntry>(m_document.entry()), m_rows.where};
            changed();
        }
    });
    onChange([this] { compute(); });
    onAccept([this, destination] {
        Action keep = action();
        keep.arguments["casOut"] = destination.casOut();
        submit(m_document.session(), keep, m_document.session().showing());
    });
}

GroupDialog::Choice GroupDialog::choice() const
{
    Choice choice{{},
                  m_across->currentText(),
                  {static_cast<Statistic>(m_statistic->currentIndex()), m_of->currentText()}};
    for (const QComboBox* box : m_down) {
        if (box->currentIndex() > 0)
            choice.down.append(box->currentText());
    }
    return choice;
}

Action GroupDialog::action() const
{
    const auto [down, across, aggregate] = choice();
    const QVariantMap table = referenceTo(m_document.entry(), m_rows.where);
    if (!across.isEmpty())
        return {"simple.crossTab",
                {{"table", table}, {"row", down}, {"col", across}, {"aggregate", argumentFor(aggregate)}}};
    QVariantList aggregates;
    std::ranges::transform(withCount(aggregate), std::back_inserter(aggregates), argumentFor);
    return {"simple.groupBy", {{"table", table}, {"inputs", down}, {"aggregates", aggregates}}};
}

void GroupDialog::compute()
{
    const auto acrossValues = std::make_shared<std::vector<Value>>();
    const auto work = [known = m_rows, wanted = choice(),
                       acrossValues](Progress& progress) -> Result<PreviewGrid::Content> {
        ShownRows shown = known;
        ARROW_RETURN_NOT_OK(shown.filter(progress));
        const Rows& rows = *shown.rows;
        ARROW_ASSIGN_OR_RAISE(const int64_t count, rows.count(progress));
        CrossTab result;
        if (wanted.across.isEmpty()) {
            ARROW_ASSIGN_OR_RAISE(result.table,
                                  groupBy(rows, wanted.down, withCount(wanted.aggregate), progress));
        } else {
            ARROW_ASSIGN_OR_RAISE(
                result, crossTabulate(rows, wanted.down, wanted.across, wanted.aggregate, progress));
        }
        *acrossValues = result.across;
        return PreviewGrid::Content{View(result.table),
                                    phrase("%1 of %2. Double-click a cell for its rows.",
                                           counted(result.table->rowCount(), "%1 group", "%1 groups"),
                                           counted(count, "%1 row", "%1 rows"))};
    };
    m_result->compute(work, [this, acrossValues, wanted = choice(), done = action()](const Status& status) {
        m_shown = wanted;
        m_acrossValues = *acrossValues;
        if (status.ok())
            Q_EMIT m_document.session().performed(done, true);
    });
}

void GroupDialog::openRows()
{
    const View& result = m_result->view();
    QStringList conditions = expr::splitConditions(m_rows.where);
    const int keys = static_cast<int>(m_shown.down.size());
    for (int key = 0; key < keys; ++key)
        conditions.append(expr::oneOf(result.table()->column(key),
                                      std::array{result.value(m_result->currentCell().row, key)}));
    const int across = m_document.table().indexOf(m_shown.across);
    if (const int place = m_result->currentColumn() - keys; across >= 0 && place >= 0)
        conditions.append(expr::oneOf(m_document.table().column(across), {&m_acrossValues[place], 1}));
    m_document.setWhere(expr::joinConditions(conditions));
    Q_EMIT m_document.session().tableWanted(m_document.entry().id);
}

} // namespace casement::ui
