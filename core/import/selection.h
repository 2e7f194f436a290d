#pragma once

#include "core/import/filetype.h"
#include "core/import/options.h"
#include "core/import/report.h"
#include "core/source/listing.h"

namespace casement {

/// Which members of a listing to load, and why the others are left out. The listing must outlive it.
class MemberSelection {
public:
    enum Notice { Quietly, AsProblem };

    /// The tables of one family, among those that the options name.
    static Result<MemberSelection> of(const Listing& listing, const ImportOptions& options);
    /// Whatever they hold.
    static Result<MemberSelection> named(const Listing& listing, const ImportOptions& options);
    static MemberSelection all(const Listing& listing) { return MemberSelection(listing); }

    FileType typeOf(const Member& member) const { return m_types[indexOf(member)]; }
    std::span<const Member> members() const { return m_listing->members; }
    bool isLoneFile() const { return m_listing->loneFile; }
    std::vector<const Member*> chosen() const;
    /// The user asked for this very member.
    bool wasNamed(const Member& member) const { return m_named[indexOf(member)]; }
    void leaveOut(const Member& member, const QString& why, Notice notice);
    Status nothingToLoad() const;

    const std::vector<MemberReport>& reports() const { return m_reports; }
    const std::vector<Problem>& problems() const { return m_problems; }

private:
    explicit MemberSelection(const Listing& listing);
    size_t indexOf(const Member& member) const { return &member - m_listing->members.data(); }
    Status chooseByPatterns(const QStringList& patterns);

    const Listing* m_listing;
    std::vector<FileType> m_types;
    std::vector<MemberReport> m_reports;
    std::vector<bool> m_named;
    std::vector<Problem> m_problems;
};

} // namespace casement
