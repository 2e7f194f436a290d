#include "core/csv/reader.h"

#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/csv/account.h"
#include "core/csv/assemble.h"
#include "core/csv/convert.h"
#include "core/csv/rowfilter.h"
#include "core/csv/settle.h"
#include "core/source/encoding.h"

#include <QSet>

namespace casement::csv {
namespace {

/// What earlier tries at a load have found out.
struct Lessons {
    QHash<const Member*, QString> encodings;
    std::optional<Typing> typing;
    int wrongTypings = 0;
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
        const std::shared_ptr<ImportReport> report = reportOn(m_draft, m_selection);
        report->options.insert(notation);
        if (m_request.preview) {
            ARROW_ASSIGN_OR_RAISE(report->estimatedRows,
                                  estimateRows(m_draft, report->rowsLoaded + report->rowsFiltered));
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
