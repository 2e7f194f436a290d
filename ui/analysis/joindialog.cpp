#include "ui/analysis/joindialog.h"

#include "core/actions/table/join.h"
#include "ui/load/destination.h"
#include "ui/widgets/previewgrid.h"

namespace casement::ui {
namespace {

Result<PreviewGrid::Content> countMatches(const Action& action, JoinType type, Catalog& catalog,
                                          Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Call call, prepare(action, catalog, progress));
    ARROW_ASSIGN_OR_RAISE(const Join join, actions::planJoin(call));
    std::vector<std::vector<Value>> rows;
    for (const auto& [parameter, side] : {std::pair{"leftTable", join.left()}, {"rightTable", join.right()}})
        rows.push_back({textValue(call.arguments.group(parameter).text("name")), side.matched, side.unmatched,
                        side.missingKeys, side.repeatedKeys});
    std::vector<Column> columns{{phrase("Table")}};
    for (const char* name : {"Matched rows", "Unmatched rows", "Missing keys", "Repeated keys"})
        columns.push_back({phrase(name), ColumnType::Int64, {}, "COMMA."});
    ARROW_ASSIGN_OR_RAISE(const TablePtr counts, Table::fromRows(columns, rows));
    const bool multiplies = join.rowCount(JoinType::Inner) > join.left().matched;
    return PreviewGrid::Content{
        View(counts), phrase("The result will have %1.", counted(join.rowCount(type), "%1 row", "%1 rows")),
        multiplies ? phrase("Some keys repeat in the other table, so rows of this one will repeat too.")
                   : QString()};
}

} // namespace

JoinDialog::JoinDialog(Document& document, QWidget* parent)
    : FormDialog(phrase("Join %1", excerpt(document.entry().name)), phrase("Join"), parent),
      m_document(document), m_counts(new PreviewGrid(*this))
{
    std::ranges::copy_if(document.session().state().tables, std::back_inserter(m_tables),
                         [](const EntryPtr& entry) { return !entry->onServer; });
    std::ranges::sort(m_tables, std::greater(), [&](const EntryPtr& entry) {
        return std::pair(entry->id != document.entry().id, entry->modified);
    });
    QStringList names;
    for (const EntryPtr& entry : m_tables)
        names.append(fullName(*entry));
    if (!document.where().isEmpty())
        addField(phrase("Rows"), noteLabel(phrase("Only those where %1", excerpt(document.where(), 200))));
    m_other = addChoice(phrase("With"), names);
    for (int key = 0; key < mostKeys; ++key) {
        m_left[key] = named(choiceBox(QStringList{QString()} + document.table().columnNames()),
                            phrase("Key %1 here", key + 1));
        m_right[key] = named(choiceBox({}), phrase("Key %1 there", key + 1));
        QBoxLayout* pair = row({m_left[key], plainLabel("="), m_right[key]});
        pair->setStretch(0, 1);
        pair->setStretch(2, 1);
        addField(key == 0 ? phrase("Where") : phrase("and"), panel(pair));
        watch(m_left[key]);
        watch(m_right[key]);
        connect(m_left[key], &QComboBox::currentTextChanged, this, [this, key](const QString& name) {
            if (const int same = m_right[key]->findText(name, Qt::MatchFixedString); same >= 0)
                m_right[key]->setCurrentIndex(same);
        });
    }
    m_type = addChoice(phrase("Keep"),
                       {phrase("Only matched rows (inner)"), phrase("All rows of this table (left)"),
                        phrase("All rows of the other (right)"), phrase("All rows of both (full)")});
    m_type->setCurrentIndex(static_cast<int>(JoinType::Left));
    const Destination destination(*this, document.session(), document.entry().name + "_joined");
    body()->addWidget(m_counts);
    resize(880, 440);

    connect(m_other, &QComboBox::currentIndexChanged, this, &JoinDialog::chooseOther);
    chooseOther();
    onChange([this] { count(); });
    onAccept([this, destination] {
        Action join = action();
        join.arguments["casOut"] = destination.casOut();
        submit(m_document.session(), join, m_document.session().showing());
    });
}

void JoinDialog::chooseOther()
{
    const Table& other = *m_tables[m_other->currentIndex()]->table;
    for (int key = 0; key < mostKeys; ++key) {
        m_left[key]->setCurrentIndex(0);
        m_right[key]->clear();
        m_right[key]->addItems(QStringList{QString()} + other.columnNames());
    }
    const auto& columns = m_document.table().columns();
    const auto shared =
        std::ranges::find_if(columns, [&](const Column& column) { return other.indexOf(column.name) >= 0; });
    if (shared != columns.end())
        m_left[0]->setCurrentText(shared->name);
}

Action JoinDialog::action() const
{
    QVariantList keys;
    for (int key = 0; key < mostKeys; ++key) {
        if (m_left[key]->currentIndex() > 0 && m_right[key]->currentIndex() > 0)
            keys.append(
                QVariantMap{{"left", m_left[key]->currentText()}, {"right", m_right[key]->currentText()}});
    }
    return {"table.join",
            {{"leftTable", m_document.rowsReference()},
             {"rightTable", referenceTo(*m_tables[m_other->currentIndex()])},
             {"keys", keys},
             {"joinType", joinTypeNames()[m_type->currentIndex()]}}};
}

void JoinDialog::count()
{
    m_counts->compute([catalog = m_document.session().catalog(), join = action(),
                       type = static_cast<JoinType>(m_type->currentIndex())](
                          Progress& progress) -> Result<PreviewGrid::Content> {
        if (join.arguments["keys"].toList().isEmpty())
            return PreviewGrid::Content{{}, phrase("Choose the columns that must be equal.")};
        return countMatches(join, type, *catalog, progress);
    });
}

} // namespace casement::ui
