#include "core/csv/reader.h"

#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/csv/assemble.h"
#include "core/csv/convert.h"
#include "core/csv/rowfilter.h"
#include "core/csv/settle.h"
#include "core/source/encoding.h"

#include <QSet>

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

/// What earlier tries at a load have found out.
struct Lessons {
    QHash<const Member*, QString> encodings;
    std::optional<Typing> typing;
    int wrongTypings = 0;
};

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

/// One try at a load.
class Load {
public:
    Load(const ReadRequest& request, Lessons& lessons)
        : m_request(request), m_options(request.options), m_lessons(lessons), m_selection(request.selection),
          m_draft(m_options)
    {
    }

    /// Gives no table if a member turned out not to be UTF-8, or the WHERE was given the wrong types. The
    /// next try knows better.
    Result<Import> run()
    {
        ARROW_ASSIGN_OR_RAISE(std::vector<DraftMember> members, surveyAll());
        ARROW_RETURN_NOT_OK(m_draft.plan(std::move(members)));
        std::optional<RowFilter> filter;
        if (!m_options.where.isEmpty()) {
            ARROW_ASSIGN_OR_RAISE(filter, RowFilter::plan(m_draft, m_lessons.typing.value_or(Typing())));
        }
        const std::vector<Status> statuses =
            convertAll(m_draft, filter ? &*filter : nullptr, m_request.progress);
        bool again = false;
        for (size_t index = 0; index < statuses.size(); ++index) {
            const DraftMember& member = m_draft.members()[index];
            if (isEncodingError(statuses[index]) && member.survey.encodingAssumed) {
                ARROW_RETURN_NOT_OK(
                    blame(*member.source, detectEncoding(*member.source, UINT64_MAX, m_request.progress)
                                              .Value(&m_lessons.encodings[member.source])));
                again = true;
            } else {
                ARROW_RETURN_NOT_OK(blame(*member.source, statuses[index]));
            }
        }
        if (again)
            return Import();

        ARROW_ASSIGN_OR_RAISE(const QVariantMap notation, settle(m_draft));
        m_lessons.typing = Typing::of(m_draft);
        if (filter && !filter->wasRight(*m_lessons.typing)) {
            if (++m_lessons.wrongTypings > 1)
                return changedMeanwhile();
            return Import();
        }
        if (filter)
            ARROW_RETURN_NOT_OK(filter->status());
        ARROW_RETURN_NOT_OK(reconvertStale(m_draft, m_request.progress));
        ARROW_ASSIGN_OR_RAISE(TablePtr table, assemble(m_draft));
        const std::shared_ptr<ImportReport> report = makeReport();
        report->options.insert(notation);
        if (m_request.preview) {
            ARROW_ASSIGN_OR_RAISE(report->estimatedRows,
                                  estimateRows(report->rowsLoaded + report->rowsFiltered));
        }
        return Import{std::move(table), report};
    }

private:
    /// Names the member. Damaged data often shows first as bad text, so the checksum gets the first word.
    Status blame(const Member& member, Status status) const
    {
        if (isEncodingError(status) && !member.decoders.empty() && !m_request.preview) {
            const Result<StreamPtr> stream = member.open(m_request.progress);
            if (Status damage = stream.ok() ? (*stream)->skip().status() : stream.status(); !damage.ok())
                status = std::move(damage);
        }
        return m_selection.isLoneFile() ? status : within(member.name, status);
    }

    Result<std::vector<DraftMember>> surveyAll()
    {
        const std::vector<const Member*> sources = m_selection.chosen();
        std::vector<DraftMember> members(sources.size());
        const auto surveyOne = [&](size_t index) {
            const Member& source = *(members[index].source = sources[index]);
            const SurveyRequest request{std::as_const(m_lessons.encodings).value(&source, m_options.encoding),
                                        m_request.preview};
            return blame(
                source,
                surveyMember(source, m_options, request, m_request.progress).Value(&members[index].survey));
        };
        ARROW_RETURN_NOT_OK(parallelFor(members.size(), surveyOne, m_options.threads));

        std::erase_if(members, [&](const DraftMember& member) {
            if (member.survey.empty)
                m_selection.leaveOut(*member.source, phrase("Empty"), MemberSelection::Quietly);
            return member.survey.empty;
        });
        if (members.empty())
            return m_selection.isLoneFile() ? refuse("The file is empty.") : m_selection.nothingToLoad();
        reconcile(members);
        return members;
    }

    /// Compares each member with the tables among them.
    void reconcile(std::vector<DraftMember>& members)
    {
        const auto model =
            std::ranges::find_if(members, [](const DraftMember& member) { return member.survey.tabular; });
        if (model == members.end() || members.size() == 1)
            return;
        const Layout first = model->survey.layout;
        const Member* const firstSource = model->source;
        QSet<QString> names;
        for (const QString& name : fieldNames(first, first.width))
            names.insert(nameKey(name));

        for (DraftMember& member : members) {
            Survey& survey = member.survey;
            const auto isShared = [&](const QString& name) { return names.contains(nameKey(name)); };
            if (survey.layout.names == first.names ||
                std::ranges::any_of(fieldNames(survey.layout, survey.layout.width), isShared))
                continue;
            if (survey.layout.names.isEmpty() && survey.layout.width == first.width) {
                survey.layout.names = first.names;
                survey.problems.push_back(
                    {.reason =
                         phrase("It has no header, so its columns were matched with those of %1 by position.",
                                firstSource->name)});
            } else if (!survey.tabular && !m_selection.wasNamed(*member.source)) {
                m_selection.leaveOut(*std::exchange(member.source, nullptr), phrase("Not a table"),
                                     MemberSelection::AsProblem);
            } else {
                survey.problems.push_back(
                    {.reason =
                         phrase("It shares no column with %1. It may be another table.", firstSource->name)});
            }
        }
        std::erase_if(members, [](const DraftMember& member) { return !member.source; });
    }

    std::shared_ptr<ImportReport> makeReport()
    {
        auto report = std::make_shared<ImportReport>();
        std::vector<RowMap> rowMaps;
        for (const DraftMember& member : m_draft.members()) {
            int64_t order = -std::ssize(member.survey.problems);
            for (const Problem& problem : member.survey.problems)
                m_draft.problems().add({rowMaps.size(), problem.line, order++}, [&] { return problem; });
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
        report->members = m_selection.reports();
        report->problems = m_selection.problems();
        report->problemCount = std::ssize(report->problems) + m_draft.problems().count();
        for (const auto& [place, problem] : m_draft.problems().kept()) {
            Problem& listed = report->problems.emplace_back(problem);
            listed.member = m_draft.members()[place.member].source->name;
            listed.row = rowMaps[place.member](listed.row);
        }
        report->options = optionsShownBy(m_draft.members().front().survey);
        report->rawText = m_draft.members().front().survey.rawText;
        return report;
    }

    /// From the bytes a row took, and how much text the first member's first megabytes hold.
    Result<int64_t> estimateRows(int64_t rowsRead)
    {
        if (rowsRead < m_options.maxRows.value_or(INT64_MAX) || rowsRead == 0)
            return rowsRead;
        double storedBytes = 0;
        double rowBytes = 0;
        for (const DraftMember& member : m_draft.members()) {
            storedBytes += static_cast<double>(member.source->storedSize);
            for (const DraftBlock& block : member.blocks)
                rowBytes += static_cast<double>(block.bytes) / static_cast<double>(rowsRead);
        }
        const DraftMember& first = m_draft.members().front();
        Progress probe;
        ARROW_ASSIGN_OR_RAISE(const StreamPtr stream,
                              openText(*first.source, first.survey.encoding, probe, Metering::On));
        const size_t textBytes = stream->readUpTo(size_t{8} << 20).ValueOr("").size();
        const double textPerStored =
            static_cast<double>(textBytes) / static_cast<double>(std::max<int64_t>(1, probe.done()));
        return std::max(rowsRead, static_cast<int64_t>(storedBytes * textPerStored / rowBytes));
    }

    const ReadRequest& m_request;
    const ImportOptions& m_options;
    Lessons& m_lessons;
    MemberSelection m_selection;
    Draft m_draft;
};

Result<Import> tryUntilRight(const ReadRequest& request, Lessons& lessons)
{
    while (true) {
        ARROW_ASSIGN_OR_RAISE(Import import, Load(request, lessons).run());
        if (import.table)
            return import;
    }
}

} // namespace

Result<Import> readDelimited(const ReadRequest& request)
{
    Lessons lessons;
    if (!request.options.where.isEmpty()) {
        // The first rows give the types that the WHERE starts with.
        ImportOptions sample = request.options;
        sample.maxRows = std::min(sample.guessingRows, sample.maxRows.value_or(INT64_MAX));
        sample.where.clear();
        sample.keep.clear();
        if (!tryUntilRight({request.selection, sample, false, request.progress}, lessons).ok())
            lessons = {};
    }
    return tryUntilRight(request, lessons);
}

} // namespace casement::csv
