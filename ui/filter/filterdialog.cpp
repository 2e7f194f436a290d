#include "ui/filter/filterdialog.h"

#include "core/expr/compose.h"
#include "core/table/format.h"
#include "ui/widgets/checklist.h"

#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTabWidget>

namespace casement::ui {

FilterDialog::FilterDialog(Document& document, int column, QWidget* parent)
    : FormDialog(phrase("Add a filter"), phrase("Filter"), parent), m_rows(document.rows()),
      m_column(
          addChoice(phrase("Column"), document.table().columnNames(), document.table().column(column).name)),
      m_pages(new QTabWidget), m_list(new CheckList(phrase("Search values"))), m_listNote(noteLabel()),
      m_pasted(named(new QPlainTextEdit, phrase("Pasted values")))
{
    m_pasted->setPlaceholderText(phrase("Paste values, one a line or with commas between."));
    m_pages->addTab(panel(stack({m_list, m_listNote}, 8)), phrase("&Values"));
    m_pages->addTab(panel(stack({m_pasted}, 8)), phrase("&List"));
    useForm(new QFormLayout);
    m_from = addText(phrase("From"));
    m_to = addText(phrase("To"));
    form()->addRow(noteLabel(phrase("Both ends are included. Missing values are left out.")));
    m_pages->addTab(panel(form()), phrase("&Range"));
    useForm(new QFormLayout);
    m_part = addText(phrase("Contains"), {}, phrase("In any letter case"));
    m_pages->addTab(panel(form()), phrase("&Text"));
    m_negated = new QCheckBox(phrase("Keep the other rows instead"));
    body()->addWidget(m_pages);
    body()->addWidget(m_negated);
    for (QWidget* field : QWidgetList{m_list, m_pasted, m_negated})
        watch(field);
    resize(480, 520);

    connect(m_column, &QComboBox::currentIndexChanged, this, &FilterDialog::countValues);
    connect(m_pages, &QTabWidget::currentChanged, this, [this](int page) {
        QWidgetList{m_list, m_pasted, m_from, m_part}[page]->setFocus();
        changed();
    });
    countValues();
    m_list->setFocus();
    onChange([this] {
        const Result<QString> text = condition();
        message().say(text.status());
        setSummary(excerpt(text.ValueOr(QString()), 80));
    });
    onAccept([this, &document] {
        const Result<QString> text = condition();
        message().say(text.status());
        if (!text.ok())
            return;
        document.addCondition(*text);
        done(Accepted);
    });
}

void FilterDialog::countValues()
{
    constexpr size_t mostListed = 2000;
    m_values.clear();
    m_list->setItems({});
    m_listNote->setText(phrase("Counting…"));
    m_pages->setTabEnabled(Containing, column().type == ColumnType::Varchar);
    m_counting.start(
        {},
        [rows = m_rows, index = m_column->currentIndex()](Progress& progress) {
            return rows->profile(index, {.topValues = mostListed}, progress);
        },
        [this](const Result<Profile>& profile) {
            message().say(profile.status());
            if (profile.ok())
                showValues(*profile);
        });
}

void FilterDialog::showValues(const Profile& profile)
{
    std::vector<CheckItem> items;
    if (profile.missing > 0) {
        m_values.emplace_back();
        items.push_back({phrase("(missing)"), grouped(profile.missing)});
    }
    for (const auto& [value, count] : profile.top) {
        m_values.push_back(value);
        const QString label =
            column().valueLabels.isEmpty() ? QString() : column().valueLabels[labelKey(value)].toString();
        items.push_back(
            {displayText(value, column()) + (label.isEmpty() ? label : "  " + label), grouped(count)});
    }
    m_list->setItems(std::move(items));
    m_listNote->setText(
        std::ssize(profile.top) < profile.distinct
            ? phrase("The %1 most frequent of %2 values.", grouped(std::ssize(profile.top)),
                     grouped(profile.distinct))
            : counted(profile.distinct, "%1 value, with its count.", "%1 values, with their counts."));
    const bool ranged = !profile.quartiles.empty();
    m_from->setPlaceholderText(ranged ? toQString(spell(profile.quartiles.front(), column().type))
                                      : QString());
    m_to->setPlaceholderText(ranged ? toQString(spell(profile.quartiles.back(), column().type)) : QString());
}

Result<QString> FilterDialog::condition() const
{
    const bool negated = m_negated->isChecked();
    if (m_pages->currentIndex() == Pasted)
        return pastedCondition();
    if (m_pages->currentIndex() == Between)
        return rangeCondition();
    if (m_pages->currentIndex() == Containing) {
        if (m_part->text().isEmpty())
            return QString();
        return QString("upcase(%1) %2 %3")
            .arg(expr::quoteName(column().name), negated ? "not contains" : "contains",
                 expr::quoteText(m_part->text().toUpper()));
    }
    std::vector<Value> ticked;
    for (size_t index = 0; index < m_values.size(); ++index) {
        if (m_list->items()[index].checked)
            ticked.push_back(m_values[index]);
    }
    return ticked.empty() ? QString() : expr::oneOf(column(), ticked, negated);
}

Result<QString> FilterDialog::pastedCondition() const
{
    static const QRegularExpression breaks(R"([\r\n\t])");
    static const QRegularExpression commas("[,;]");
    static const QRegularExpression quoted(R"(^(["'])(.*)\1,?$)");
    const QString text = m_pasted->toPlainText().trimmed();
    std::vector<Value> values;
    for (const QString& part : text.split(text.contains(breaks) ? breaks : commas)) {
        if (part.trimmed().isEmpty())
            continue;
        ARROW_ASSIGN_OR_RAISE(values.emplace_back(),
                              expr::typedValue(part.trimmed().replace(quoted, "\\2"), column().type));
    }
    return values.empty() ? QString() : expr::oneOf(column(), values, m_negated->isChecked());
}

Result<QString> FilterDialog::rangeCondition() const
{
    ARROW_ASSIGN_OR_RAISE(const Value low, expr::typedValue(m_from->text(), column().type));
    ARROW_ASSIGN_OR_RAISE(Value high, expr::typedValue(m_to->text(), column().type));
    if (isMissing(low) && isMissing(high))
        return QString();
    // A day with no time of day is meant whole.
    const bool wholeDay = isTimestamp(column().type) && !isMissing(high) && !m_to->text().contains(u':');
    if (wholeDay)
        std::get<int64_t>(high) += microsPerDay;
    const QString range = expr::inRange(column(), low, high, !wholeDay);
    return m_negated->isChecked() ? QString("not (" + range + u')') : range;
}

} // namespace casement::ui
