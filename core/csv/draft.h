#pragma once

#include "core/csv/survey.h"
#include "core/csv/typedcolumn.h"
#include "core/import/problemlog.h"
#include "core/table/dictionary.h"

#include <QHash>
#include <QSet>

namespace casement::csv {

/// A column of the table being loaded, which all members and threads share.
struct DraftColumn {
    DraftColumn(size_t id, size_t tableWidth) : id(id), dictionary(tableWidth) {}

    size_t id;
    ColumnChoice choice;
    TypingRules rules;
    Dictionary dictionary;

    // What blocks have found so far. These spare later blocks work, and never change the result.
    std::atomic<bool> knownText = false;
    std::atomic<Convention> likelyConvention = PointAndMonthFirst;

    /// Set once all blocks are in.
    Column settled;

    const QString& name() const { return choice.nameInTable(); }
};

struct DraftBlock {
    int64_t rows = 0;
    int64_t setAside = 0;
    int64_t blankRows = 0;
    size_t bytes = 0;
    /// By field. A block with no surplus fields has fewer than its member.
    std::vector<Piece> pieces;
    /// Under a WHERE, the rows that the pieces hold.
    std::optional<BulkArray<uint32_t>> kept;

    int64_t keptRows() const { return kept ? std::ssize(*kept) : rows; }
};

struct DraftMember {
    const Member* source;
    Survey survey;
    /// By field.
    std::vector<DraftColumn*> columns;
    /// By field, once settled.
    std::vector<Convention> conventions;
    std::deque<DraftBlock> blocks;

    int64_t rowCount() const;
    Evidence evidenceOf(size_t field) const;
};

/// A table in the making: each block's columns typed by themselves, until settle() gives each column one
/// type.
class Draft {
public:
    explicit Draft(const ImportOptions& options) : m_options(options) {}

    /// Matches the members' columns by name, and the user's column settings to them.
    Status plan(std::vector<DraftMember> members);

    const ImportOptions& options() const { return m_options; }
    std::vector<DraftMember>& members() { return m_members; }
    std::deque<DraftColumn>& columns() { return m_columns; }
    ProblemLog& problems() { return m_problems; }

    // These two are safe on any thread.
    std::vector<DraftColumn*> columnsOf(size_t member, size_t fieldCount);
    DraftBlock& block(size_t member, size_t number);

private:
    Status matchChoices(const QStringList& known);
    DraftColumn& addColumn(const QString& name, const Survey& survey);

    const ImportOptions& m_options;
    QHash<QString, ColumnChoice> m_choices;
    QSet<QString> m_needed = m_options.neededColumns();
    QSet<QString> m_textColumns;
    std::vector<DraftMember> m_members;
    std::deque<DraftColumn> m_columns;
    QHash<QString, DraftColumn*> m_columnsByName;
    ProblemLog m_problems;
    std::mutex m_mutex;
};

/// VarN.
bool isMadeName(const QString& name);

/// The names of a member's first `fieldCount` fields: unique, and none empty.
QStringList fieldNames(const Layout& layout, size_t fieldCount);

} // namespace casement::csv
