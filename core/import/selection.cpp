#include "core/import/selection.h"

#include "core/base/names.h"

#include <QRegularExpression>

namespace casement {
namespace {

bool isDocument(const Member& member, bool isText)
{
    static const auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression name(
        R"((^|/)(read[_ -]?me|licen[cs]e|copying|changelog|citation)([_ -][^/]*)?(\.(txt|md|rst|1st))?$)",
        anyCase);
    static const QRegularExpression suffix(
        R"(\.(md|rst|html?|xml|json|ya?ml|pdf|docx?|pptx?|rtf|png|jpe?g|gif|svg|sas|py|r|sql|md5|sha\d*)$)",
        anyCase);
    // A table may have any suffix, so text under one of these must also fail to look like one.
    const std::string_view line = std::string_view(member.head).substr(0, member.head.find_first_of("\r\n"));
    const bool startsLikeTable =
        isText && line.find_first_of(",;\t|") != line.npos && line.find_first_of("<{[#/") != 0;
    return member.name.contains(name) || (member.name.contains(suffix) && !startsLikeTable);
}

} // namespace

MemberSelection::MemberSelection(const Listing& listing)
    : m_listing(&listing), m_types(listing.members.size()), m_named(listing.members.size())
{
    for (const Member& member : listing.members)
        m_reports.push_back({member.name, member.storedSize, true});
}

Result<MemberSelection> MemberSelection::named(const Listing& listing, const ImportOptions& options)
{
    const QString& wanted = options.archiveType;
    if (!wanted.isEmpty() &&
        (wanted == "none" ? !listing.containers.isEmpty() : !listing.containers.contains(wanted)))
        return refuse("archiveType is %1, but by its content it is %2. Leave the option out.", wanted,
                      listing.containers.isEmpty() ? phrase("in no container")
                                                   : listing.containers.join(", "));

    MemberSelection selection(listing);
    if (!options.members.isEmpty())
        ARROW_RETURN_NOT_OK(selection.chooseByPatterns(options.members));
    return selection;
}

Result<MemberSelection> MemberSelection::of(const Listing& listing, const ImportOptions& options)
{
    ARROW_ASSIGN_OR_RAISE(MemberSelection selection, named(listing, options));
    const std::vector<FileType> allowed = fileTypesNamed(options.fileType);
    // Without the option, the first table sets the family.
    std::optional<FileType> model = allowed.empty() ? std::nullopt : std::optional(allowed.front());
    std::vector<std::pair<const Member*, FileKind>> candidates;
    for (const Member& member : listing.members) {
        const FileKind kind = kindOf(member.head, member.name, !options.encoding.isEmpty());
        const bool demanded = listing.loneFile || selection.wasNamed(member);
        if (!demanded &&
            (isSasCatalog(member.head) || isDocument(member, kind.type == FileType::Delimited))) {
            selection.leaveOut(member, phrase("Not a table"), Quietly);
            continue;
        }
        if (!model && !member.head.empty() && selection.m_reports[selection.indexOf(member)].chosen)
            model = kind.type;
        candidates.emplace_back(&member, kind);
    }
    const FileType usual = model.value_or(FileType::Delimited);
    for (const auto& [member, kind] : candidates) {
        if (kind.type && (allowed.empty() ? familyOf(*kind.type) == familyOf(usual)
                                          : std::ranges::count(allowed, *kind.type) > 0)) {
            selection.m_types[selection.indexOf(*member)] = *kind.type;
        } else if (listing.loneFile || selection.wasNamed(*member)) {
            const Status refusal = kind.type ? refuse("It is %1, not %2.", kind.description, describe(usual))
                                             : refuse("It is %1, which is not read as a table. %2",
                                                      kind.description, kind.advice);
            return listing.loneFile ? refusal : within(member->name, refusal);
        } else if (member->head.empty() && member->storedSize <= 2) {
            selection.leaveOut(*member, phrase("Empty"), Quietly);
        } else {
            selection.leaveOut(*member,
                               member->head.empty() ? phrase("It cannot be read")
                                                    : phrase("It is %1", kind.description),
                               AsProblem);
        }
    }
    if (selection.chosen().empty())
        return selection.nothingToLoad();
    return selection;
}

Status MemberSelection::chooseByPatterns(const QStringList& patterns)
{
    QMultiHash<QString, size_t> byName;
    QStringList names;
    for (size_t index = 0; index < m_reports.size(); ++index) {
        m_reports[index].chosen = false;
        byName.insert(m_reports[index].name, index);
        names.append(m_reports[index].name);
    }
    for (const QString& pattern : patterns) {
        QList<size_t> matches = byName.values(pattern);
        const bool literal = !matches.isEmpty() || (!pattern.contains(u'*') && !pattern.contains(u'?'));
        if (matches.isEmpty()) {
            const auto wildcard = QRegularExpression::fromWildcard(
                pattern, Qt::CaseInsensitive, QRegularExpression::NonPathWildcardConversion);
            for (qsizetype index = 0; index < names.size(); ++index) {
                if (names[index].contains(wildcard) ||
                    m_listing->members[index].fileName().contains(wildcard))
                    matches.append(index);
            }
        }
        if (matches.isEmpty())
            return refuse("No member matches %1.%2", excerpt(pattern), suggestion(pattern, names));
        for (const size_t index : matches) {
            m_reports[index].chosen = true;
            m_named[index] = m_named[index] || literal;
        }
    }
    return Status::OK();
}

std::vector<const Member*> MemberSelection::chosen() const
{
    std::vector<const Member*> members;
    for (const Member& member : m_listing->members) {
        if (m_reports[indexOf(member)].chosen)
            members.push_back(&member);
    }
    return members;
}

void MemberSelection::leaveOut(const Member& member, const QString& why, Notice notice)
{
    MemberReport& report = m_reports[indexOf(member)];
    if (notice == AsProblem && report.chosen)
        m_problems.push_back({.member = member.name, .reason = phrase("Left out. %1.", why)});
    report.chosen = false;
    report.whyNot = why;
}

Status MemberSelection::nothingToLoad() const
{
    const auto example =
        std::ranges::find_if(m_reports, [](const MemberReport& report) { return !report.whyNot.isEmpty(); });
    if (example == m_reports.end())
        return refuse("It is empty: there are no files in it. For a folder's subfolders, set recurse.");
    return refuse("None of its files holds a table. %1: %2. To load each file as a row, set fileType to "
                  "image, document, audio, video or any.",
                  example->name, example->whyNot);
}

} // namespace casement
