#include "core/csv/account.h"

#include "core/source/encoding.h"

namespace casement::csv {
namespace {

QString markText(char mark)
{
    return mark == '\0' ? QString() : QString(QChar::fromLatin1(mark));
}

QVariantMap optionsShownBy(const Survey& survey)
{
    const Layout& layout = survey.layout;
    return {{"encoding", survey.encoding},
            {"delimiter", toQString(layout.dialect.delimiter)},
            {"mergeDelimiters", layout.dialect.mergeDelimiters},
            {"quote", markText(layout.dialect.quote)},
            {"escape", markText(layout.dialect.escape)},
            {"comment", markText(survey.hasComments || layout.commentChosen ? layout.comment : '\0')},
            {"skipRows", qint64{layout.titleLines}},
            {"getNames", layout.headerRows > 0},
            {"headerRows", qint64{layout.headerRows}},
            {"skipFooter", layout.skipFooter},
            {"stripBlanks", layout.dialect.stripBlanks}};
}

/// The table's row for one of a member's rows, or -1 if it was filtered out.
class RowMap {
public:
    RowMap(const DraftMember& member, int64_t firstRow) : m_blocks(member.blocks), m_read{0}, m_kept{firstRow}
    {
        for (const DraftBlock& block : m_blocks) {
            m_read.push_back(m_read.back() + block.rows);
            m_kept.push_back(m_kept.back() + block.keptRows());
        }
    }

    int64_t operator()(int64_t row) const
    {
        if (row < 0 || row >= m_read.back())
            return -1;
        const size_t block = std::ranges::upper_bound(m_read, row) - m_read.begin() - 1;
        const auto& kept = m_blocks[block].kept;
        row -= m_read[block];
        if (!kept)
            return m_kept[block] + row;
        const auto found = std::ranges::lower_bound(*kept, static_cast<uint32_t>(row));
        return found != kept->end() && std::cmp_equal(*found, row) ? m_kept[block] + (found - kept->begin())
                                                                   : -1;
    }

private:
    const std::deque<DraftBlock>& m_blocks;
    std::vector<int64_t> m_read;
    std::vector<int64_t> m_kept;
};

} // namespace

std::shared_ptr<ImportReport> reportOn(Draft& draft, const MemberSelection& selection)
{
    auto report = std::make_shared<ImportReport>();
    std::vector<RowMap> rowMaps;
    for (const DraftMember& member : draft.members()) {
        int64_t order = -std::ssize(member.survey.problems);
        for (const Problem& problem : member.survey.problems)
            draft.problems().add({rowMaps.size(), problem.line, order++}, [&] { return problem; });
        rowMaps.emplace_back(member, report->rowsLoaded);
        report->rowsSetAside += member.survey.setAside;
        report->blankRows += member.survey.blankRows;
        for (const DraftBlock& block : member.blocks) {
            report->rowsLoaded += block.keptRows();
            report->rowsFiltered += block.rows - block.keptRows();
            report->rowsSetAside += block.setAside;
            report->blankRows += block.blankRows;
        }
    }
    report->members = selection.reports();
    report->problems = selection.problems();
    report->problemCount = std::ssize(report->problems) + draft.problems().count();
    for (const auto& [place, problem] : draft.problems().kept()) {
        Problem& listed = report->problems.emplace_back(problem);
        listed.member = draft.members()[place.member].source->name;
        listed.row = rowMaps[place.member](listed.row);
    }
    report->options = optionsShownBy(draft.members().front().survey);
    report->rawText = draft.members().front().survey.rawText;
    return report;
}

Result<int64_t> estimateRows(Draft& draft, int64_t rowsRead)
{
    if (rowsRead < draft.options().maxRows.value_or(INT64_MAX) || rowsRead == 0)
        return rowsRead;
    double storedBytes = 0;
    double rowBytes = 0;
    for (const DraftMember& member : draft.members()) {
        storedBytes += static_cast<double>(member.source->storedSize);
        for (const DraftBlock& block : member.blocks)
            rowBytes += static_cast<double>(block.bytes) / static_cast<double>(rowsRead);
    }
    const DraftMember& first = draft.members().front();
    Progress probe;
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream,
                          openText(*first.source, first.survey.encoding, probe, Metering::On));
    const size_t textBytes = stream->readUpTo(size_t{8} << 20).ValueOr("").size();
    const double textPerStored =
        static_cast<double>(textBytes) / static_cast<double>(std::max<int64_t>(1, probe.done()));
    return std::max(rowsRead, static_cast<int64_t>(storedBytes * textPerStored / rowBytes));
}

} // namespace casement::csv
