#include "core/csv/settle.h"

#include "core/table/currency.h"

namespace casement::csv {
namespace {

/// One member's share of a column.
struct Share {
    size_t member;
    size_t field;
    Evidence evidence;

    bool holdsNumbers() const
    {
        return std::ranges::any_of(
            evidence.under, [](const Finding& finding) { return finding.type && isNumeric(*finding.type); });
    }
};

/// A convention that every vote is for.
class Poll {
public:
    void vote(std::optional<Convention> convention) { m_seen |= convention ? 1 << *convention : 0; }
    std::optional<Convention> result() const
    {
        return m_seen == 1 || m_seen == 2 ? std::optional(static_cast<Convention>(m_seen - 1)) : std::nullopt;
    }

private:
    int m_seen = 0;
};

class Settler {
public:
    explicit Settler(Draft& draft)
        : m_draft(draft), m_members(draft.members()), m_shares(draft.columns().size()),
          m_marks(m_members.size())
    {
        for (size_t index = 0; index < m_members.size(); ++index) {
            DraftMember& member = m_members[index];
            member.conventions.assign(member.columns.size(), PointAndMonthFirst);
            for (size_t field = 0; field < member.columns.size(); ++field)
                m_shares[member.columns[field]->id].push_back({index, field, member.evidenceOf(field)});
        }
        for (const std::vector<Share>& shares : m_shares) {
            if (isText(shares))
                continue;
            for (const Share& share : shares) {
                const std::optional<Convention> verdict = share.evidence.verdict();
                if (verdict && share.holdsNumbers() && share.evidence.under[*verdict].firm)
                    m_marks[share.member].vote(verdict);
            }
        }
    }

    Result<QVariantMap> run()
    {
        for (DraftColumn& column : m_draft.columns()) {
            const ColumnChoice& choice = column.choice;
            column.settled = {column.name(), ColumnType::Varchar, choice.label, choice.format};
            if (!choice.drop && !isText(m_shares[column.id]))
                ARROW_RETURN_NOT_OK(settleColumn(column));
        }
        QVariantMap detected;
        if (const auto mark = m_marks.front().result())
            detected["locale"] = mark == CommaAndDayFirst ? "de_DE" : "en_US";
        if (const auto order = m_dateOrders.result())
            detected["dateOrder"] =
                dateOrderName(order == CommaAndDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst);
        return detected;
    }

private:
    static bool isText(const std::vector<Share>& shares)
    {
        return std::ranges::any_of(shares, [](const Share& share) { return share.evidence.isText(); });
    }

    const std::string& delimiterOf(const Share& share) const
    {
        return m_members[share.member].survey.layout.dialect.delimiter;
    }

    Status settleColumn(DraftColumn& column)
    {
        const std::vector<Share>& shares = m_shares[column.id];
        Poll all;
        std::map<std::string, Poll> byDelimiter;
        for (const Share& share : shares) {
            all.vote(share.evidence.verdict());
            byDelimiter[delimiterOf(share)].vote(share.evidence.verdict());
        }

        Finding whole;
        Poll used;
        const Share* unsettled = nullptr;
        for (const Share& share : shares) {
            std::optional<Convention> convention = share.evidence.verdict();
            if (share.evidence.isAmbiguous()) {
                convention = share.holdsNumbers() ? usualMark(share, byDelimiter[delimiterOf(share)])
                                                  : usualOrder(all);
                unsettled = convention || unsettled ? unsettled : &share;
            }
            used.vote(convention);
            m_members[share.member].conventions[share.field] = convention.value_or(PointAndMonthFirst);
            whole.merge(share.evidence.under[convention.value_or(PointAndMonthFirst)]);
        }

        if (column.choice.type) {
            if (unsettled)
                return refuse("Column %1: %2", column.settled.name, ambiguity(*unsettled));
            whole.type = column.choice.type;
        } else if (!whole.firm || whole.isText()) {
            return Status::OK();
        } else if (unsettled) {
            leaveText(column, *unsettled, ambiguity(*unsettled));
            return Status::OK();
        } else if (whole.twoDigitYear && !m_draft.options().dateOrder) {
            leaveText(column, shares.front(),
                      phrase("Its dates have two-digit years. Set dateOrder to read them as 1940 to 2039."));
            return Status::OK();
        }
        column.settled.type = whole.type.value_or(ColumnType::Varchar);
        if (isNumeric(column.settled.type))
            reportUnlikelyCommas(column);
        else
            m_dateOrders.vote(used.result());
        if (whole.currency > 0 && column.settled.format.isEmpty()) {
            const Currency& currency = currencies[whole.currency - 1];
            const int decimals = column.settled.type == ColumnType::Double ? currency.decimals : 0;
            column.settled.format = QString("%1%2.%3").arg(toQString(currency.format), "18",
                                                           decimals > 0 ? toQString(decimals) : "");
        }
        return Status::OK();
    }

    /// By the file's other columns, then by like files, then by the delimiter.
    std::optional<Convention> usualMark(const Share& share, const Poll& likeFiles) const
    {
        if (const auto mark = m_marks[share.member].result())
            return mark;
        if (likeFiles.result())
            return likeFiles.result();
        if (const Precedent& earlier = m_draft.options().precedent;
            earlier.decimalMark && earlier.delimiter == delimiterOf(share))
            return earlier.decimalMark == ',' ? CommaAndDayFirst : PointAndMonthFirst;
        return delimiterOf(share) == ";" ? std::nullopt : std::optional(PointAndMonthFirst);
    }

    std::optional<Convention> usualOrder(const Poll& otherFiles) const
    {
        const ImportOptions& options = m_draft.options();
        const std::optional<DateOrder> usual =
            options.usualDateOrder ? options.usualDateOrder : options.precedent.dateOrder;
        if (otherFiles.result() || !usual || usual == DateOrder::YearFirst)
            return otherFiles.result();
        return usual == DateOrder::DayFirst ? CommaAndDayFirst : PointAndMonthFirst;
    }

    static QString ambiguity(const Share& share)
    {
        if (share.holdsNumbers())
            return phrase("Its points or commas could be decimal marks or mark thousands. Set locale, such "
                          "as en_US or de_DE.");
        return phrase("Its dates could be day first or month first. Set dateOrder to DMY or MDY.");
    }

    /// Few comma-separated files have decimal commas, so one odd column may have misled the others.
    void reportUnlikelyCommas(const DraftColumn& column)
    {
        for (const Share& share : m_shares[column.id]) {
            if (share.evidence.isAmbiguous() && delimiterOf(share) == "," &&
                m_marks[share.member].result() == CommaAndDayFirst)
                report(share, phrase("Column %1 reads both ways, and was given decimal commas like other "
                                     "columns. Set locale, such as en_US or de_DE.",
                                     column.settled.name));
        }
    }

    void leaveText(const DraftColumn& column, const Share& share, const QString& why)
    {
        report(share, phrase("Column %1 stays text. %2", column.settled.name, why));
    }

    void report(const Share& share, const QString& reason)
    {
        m_draft.problems().add({share.member, 0, static_cast<int64_t>(share.field) + 1},
                               [&] { return Problem{.reason = reason}; });
    }

    Draft& m_draft;
    std::vector<DraftMember>& m_members;
    /// By column.
    std::vector<std::vector<Share>> m_shares;
    /// By member: the decimal mark that its columns show.
    std::vector<Poll> m_marks;
    Poll m_dateOrders;
};

} // namespace

Result<QVariantMap> settle(Draft& draft)
{
    return Settler(draft).run();
}

} // namespace casement::csv
