#include "core/csv/draft.h"

#include "core/base/limits.h"
#include "core/base/names.h"

#include <QRegularExpression>

namespace casement::csv {
namespace {

TypingRules typingRules(const QString& name, const ImportOptions& options)
{
    static const QRegularExpression timeWord(R"(time|zeit|heure|\b[h]?ora\b|\bklo\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    const bool dottedTimes = name.contains(timeWord);
    return {{Notation{options.decimalMark.value_or('.'), options.dateOrder.value_or(DateOrder::MonthFirst),
                      dottedTimes},
             Notation{options.decimalMark.value_or(','), options.dateOrder.value_or(DateOrder::DayFirst),
                      dottedTimes}}};
}

} // namespace

bool isMadeName(const QString& name)
{
    static const QRegularExpression made("^Var\\d+$", QRegularExpression::CaseInsensitiveOption);
    return name.contains(made);
}

QStringList fieldNames(const Layout& layout, size_t fieldCount)
{
    QStringList names = layout.names;
    names.resize(static_cast<qsizetype>(fieldCount));
    return uniqueNames(std::move(names));
}

int64_t DraftMember::rowCount() const
{
    int64_t rows = 0;
    for (const DraftBlock& block : blocks)
        rows += block.rows;
    return rows;
}

Evidence DraftMember::evidenceOf(size_t field) const
{
    Evidence evidence;
    for (const DraftBlock& block : blocks) {
        if (field < block.pieces.size())
            evidence.merge(block.pieces[field].evidence);
    }
    return evidence;
}

Status Draft::plan(std::vector<DraftMember> members)
{
    m_members = std::move(members);

    for (const QString& name : m_options.precedent.textColumns)
        m_textColumns.insert(nameKey(name));
    if (!m_options.vars.empty()) {
        QStringList known;
        for (const DraftMember& member : m_members)
            known += fieldNames(member.survey.layout, member.survey.layout.width);
        known.removeDuplicates();
        ARROW_RETURN_NOT_OK(matchChoices(known));
    }
    for (size_t index = 0; index < m_members.size(); ++index) {
        const Layout& layout = m_members[index].survey.layout;
        const Layout& previous = m_members[index > 0 ? index - 1 : 0].survey.layout;
        if (index > 0 && layout.width == previous.width && layout.names == previous.names)
            m_members[index].columns = m_members[index - 1].columns;
        columnsOf(index, layout.width);
        if (m_columns.size() > limits::columns)
            return refuse("The members have more columns than the limit of %1.", grouped(limits::columns));
    }
    return Status::OK();
}

/// By name or, as in CAS, by position when the list names the columns anew.
Status Draft::matchChoices(const QStringList& known)
{
    QSet<QString> keys;
    for (const QString& name : known)
        keys.insert(nameKey(name));
    const auto isKnown = [&](const ColumnChoice& choice) {
        return keys.contains(nameKey(choice.name)) || isMadeName(choice.name);
    };
    const std::vector<ColumnChoice>& vars = m_options.vars;
    const Layout& first = m_members.front().survey.layout;
    const bool byPosition = std::ranges::none_of(vars, isKnown) &&
                            (first.names.isEmpty() ? vars.size() <= first.width : vars.size() == first.width);
    for (size_t index = 0; index < vars.size(); ++index) {
        ColumnChoice choice = vars[index];
        if (byPosition)
            choice.rename = std::exchange(choice.name, known[static_cast<qsizetype>(index)]);
        else if (!isKnown(choice))
            return refuse("vars names the column %1, which is not there.%2", excerpt(choice.name),
                          suggestion(choice.name, known));
        m_choices.insert(nameKey(choice.name), choice);
    }
    return Status::OK();
}

std::vector<DraftColumn*> Draft::columnsOf(size_t member, size_t fieldCount)
{
    const std::scoped_lock lock(m_mutex);
    DraftMember& draft = m_members[member];
    if (draft.columns.size() < fieldCount) {
        for (const QString& name :
             fieldNames(draft.survey.layout, fieldCount).mid(std::ssize(draft.columns))) {
            DraftColumn*& column = m_columnsByName[nameKey(name)];
            if (!column)
                column = &addColumn(name, draft.survey);
            draft.columns.push_back(column);
        }
    }
    return draft.columns;
}

DraftColumn& Draft::addColumn(const QString& name, const Survey& survey)
{
    DraftColumn& column = m_columns.emplace_back(m_columns.size(), survey.layout.width);
    column.choice = m_choices.value(nameKey(name));
    column.choice.name = name;
    // The first column stays so that there is a table, whatever `keep` names.
    if (column.id > 0 && !m_needed.isEmpty() && !m_needed.contains(nameKey(column.name())))
        column.choice.drop = true;
    if (!column.choice.type && (m_options.allText || m_textColumns.contains(nameKey(column.name()))))
        column.choice.type = ColumnType::Varchar;
    column.rules = typingRules(name, m_options);
    column.rules.chosenType = column.choice.type;
    column.knownText = column.choice.type == ColumnType::Varchar;
    column.likelyConvention = survey.layout.dialect.delimiter == ";" ? CommaAndDayFirst : PointAndMonthFirst;
    return column;
}

DraftBlock& Draft::block(size_t member, size_t number)
{
    const std::scoped_lock lock(m_mutex);
    std::deque<DraftBlock>& blocks = m_members[member].blocks;
    if (blocks.size() <= number)
        blocks.resize(number + 1);
    return blocks[number];
}

} // namespace casement::csv
