#include "ui/grid/pagemodel.h"

#include "ui/jobs/job.h"
#include "ui/widgets/widgets.h"

namespace casement::ui {
namespace {

/// A line edit cuts longer text, and loses line breaks.
bool fitsEditor(const Table& table, int64_t row, int column)
{
    const ColumnType type = table.column(column).type;
    const std::string_view text = type == ColumnType::Varchar ? table.bytes(row, column) : std::string_view();
    return type != ColumnType::Varbinary && text.size() < 30'000 && text.find_first_of("\r\n") == text.npos;
}

} // namespace

PageModel::~PageModel()
{
    Jobs::instance().discard(std::move(m_view));
}

void PageModel::setView(PartialView shown)
{
    beginResetModel();
    m_rows = 0;
    m_columns.clear();
    m_texts.clear();
    setKnown(std::move(shown));
    endResetModel();
}

void PageModel::setKnown(PartialView shown)
{
    Jobs::instance().discard(std::exchange(m_view, std::move(shown.view)));
    m_known = shown.known;
    m_thumbnails =
        std::make_unique<Thumbnails>(m_view.table(), [this] { slide(m_firstRow, m_rows, m_columns); });
}

void PageModel::slide(int64_t firstRow, int rows, std::vector<int> columns)
{
    if (rows < m_rows) {
        beginRemoveRows({}, rows, m_rows - 1);
        m_rows = rows;
        endRemoveRows();
    }
    const int count = static_cast<int>(columns.size());
    if (count < columnCount()) {
        beginRemoveColumns({}, count, columnCount() - 1);
        m_columns.resize(count);
        endRemoveColumns();
    } else if (count > columnCount()) {
        beginInsertColumns({}, columnCount(), count - 1);
        m_columns.resize(count);
        endInsertColumns();
    }
    m_firstRow = firstRow;
    m_columns = std::move(columns);
    if (rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    }
    if (count > 0)
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, count - 1);
    if (rows > 0)
        Q_EMIT headerDataChanged(Qt::Vertical, 0, rows - 1);
    if (rows > 0 && count > 0)
        Q_EMIT dataChanged(index(0, 0), index(rows - 1, count - 1));
}

void PageModel::setSortKeys(std::vector<SortKey> keys)
{
    m_sortKeys = std::move(keys);
    slide(m_firstRow, m_rows, m_columns);
}

bool PageModel::hasImages(int tableColumn) const
{
    const Table& table = *m_view.table();
    for (int64_t row = 0; table.column(tableColumn).type == ColumnType::Varbinary &&
                          row < std::min<int64_t>(20, m_view.rowCount());
         ++row) {
        if (looksLikeImage(table.bytes(m_view.sourceRow(row), tableColumn)))
            return true;
    }
    return false;
}

const CellText& PageModel::cellText(int tableColumn) const
{
    return m_texts
        .try_emplace(tableColumn, m_view.slice(m_known.first, m_known.end - m_known.first), tableColumn,
                     m_showsLabels)
        .first->second;
}

QVariant PageModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const int column = m_columns[index.column()];
    const ColumnType type = m_view.table()->column(column).type;
    const int64_t row = m_firstRow + index.row();
    const auto plain = [&] {
        return type == ColumnType::Varbinary ? QString() : toQString(spell(m_view.value(row, column), type));
    };
    if (!m_known.holds(row) && role != Qt::TextAlignmentRole)
        return role == Qt::DisplayRole ? QVariant("…") : role == MissingRole ? QVariant(true) : QVariant();
    switch (role) {
    case Qt::DisplayRole: return cellText(column).at(m_view, row);
    case Qt::DecorationRole:
        return type == ColumnType::Varbinary ? m_thumbnails->at(m_view.sourceRow(row), column) : QVariant();
    case Qt::EditRole: return plain();
    case Qt::ToolTipRole: return plainTip(plain());
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (cellText(column).isRightAligned() ? Qt::AlignRight : Qt::AlignLeft));
    case MissingRole: return m_view.table()->missingCode(m_view.sourceRow(row), column) != 0;
    case PaddingRole:
        return type == ColumnType::Double ? cellText(column).padding(cellText(column).at(m_view, row))
                                          : QString();
    default: return {};
    }
}

QVariant PageModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (section < 0 || section >= (orientation == Qt::Vertical ? m_rows : columnCount()))
        return {};
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole ? grouped(m_view.sourceRow(m_firstRow + section) + 1) : QVariant();
    const Column& column = m_view.table()->column(m_columns[section]);
    switch (role) {
    case Qt::DisplayRole: return excerpt(column.name, 200);
    case Qt::ToolTipRole:
        return plainTip(QStringList{column.name, column.label, column.format}.join(u'\n').trimmed());
    case Qt::TextAlignmentRole:
        return static_cast<int>(cellText(m_columns[section]).isRightAligned() ? Qt::AlignRight
                                                                              : Qt::AlignLeft);
    case LabelRole: return excerpt(column.label, 200);
    case TypeRole:
        return typeName(column.type) + (column.valueLabels.isEmpty() ? QString() : phrase(", labelled"));
    case SortRole: return sortMark(column.name);
    default: return {};
    }
}

QString PageModel::sortMark(const QString& column) const
{
    const auto key = std::ranges::find(m_sortKeys, column, &SortKey::column);
    if (key == m_sortKeys.end())
        return {};
    return (key->descending ? u'↓' : u'↑') +
           (m_sortKeys.size() > 1 ? QString::number(key - m_sortKeys.begin() + 1) : QString());
}

Qt::ItemFlags PageModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    const bool editable =
        m_editable &&
        fitsEditor(*m_view.table(), m_view.sourceRow(m_firstRow + index.row()), m_columns[index.column()]);
    return editable ? Qt::ItemIsEnabled | Qt::ItemIsEditable : Qt::ItemIsEnabled;
}

bool PageModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (index.isValid() && value != data(index, role))
        Q_EMIT edited(m_view.sourceRow(m_firstRow + index.row()), m_columns[index.column()],
                      value.toString());
    return false;
}

} // namespace casement::ui
