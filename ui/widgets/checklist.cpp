#include "ui/widgets/checklist.h"

#include "ui/widgets/widgets.h"

#include <QListView>
#include <QSortFilterProxyModel>

namespace casement::ui {

class CheckModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const std::vector<CheckItem>& items() const { return m_items; }

    void setItems(std::vector<CheckItem> items)
    {
        beginResetModel();
        m_items = std::move(items);
        endResetModel();
    }

    void check(const std::vector<int>& rows, bool checked)
    {
        for (const int row : rows)
            m_items[row].checked = checked;
        if (!rows.empty())
            Q_EMIT dataChanged(index(rows.front()), index(rows.back()), {Qt::CheckStateRole});
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_items.size());
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable
                               : Qt::NoItemFlags;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const CheckItem& item = m_items[index.row()];
        const auto line = [&] {
            return item.detail.isEmpty() ? item.text : phrase("%1  (%2)", item.text, item.detail);
        };
        switch (role) {
        case Qt::DisplayRole: return excerpt(line(), 200);
        case Qt::ToolTipRole: return plainTip(line());
        case Qt::CheckStateRole: return item.checked ? Qt::Checked : Qt::Unchecked;
        case Qt::UserRole: return item.text;
        default: return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int role) override
    {
        if (role == Qt::CheckStateRole)
            check({index.row()}, value.toInt() == Qt::Checked);
        return role == Qt::CheckStateRole;
    }

private:
    std::vector<CheckItem> m_items;
};

CheckList::CheckList(const QString& name)
    : m_model(new CheckModel(this)), m_found(new QSortFilterProxyModel(this))
{
    m_found->setSourceModel(m_model);
    m_found->setFilterRole(Qt::UserRole);
    m_found->setFilterCaseSensitivity(Qt::CaseInsensitive);
    auto* list = named(new QListView, name);
    list->setModel(m_found);
    list->setUniformItemSizes(true);
    list->setLayoutMode(QListView::Batched);
    list->setSpacing(1);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideMiddle);
    QLineEdit* search = searchBox(name);
    connect(search, &QLineEdit::textChanged, m_found, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_model, &CheckModel::dataChanged, this, &CheckList::changed);
    setLayout(stack({row({search, flatButton(phrase("All"), [this] { checkFound(true); }),
                          flatButton(phrase("None"), [this] { checkFound(false); })},
                         0, 2),
                     list},
                    0, 4));
    setAccessibleName(name);
    setFocusProxy(search);
}

void CheckList::setItems(std::vector<CheckItem> items)
{
    m_model->setItems(std::move(items));
}

void CheckList::setItems(const QStringList& texts, const QStringList& checked)
{
    const QSet<QString> ticked(checked.begin(), checked.end());
    std::vector<CheckItem> items;
    for (const QString& text : texts)
        items.push_back({text, {}, ticked.contains(text)});
    setItems(std::move(items));
}

const std::vector<CheckItem>& CheckList::items() const
{
    return m_model->items();
}

QStringList CheckList::checkedTexts() const
{
    QStringList texts;
    for (const CheckItem& item : items()) {
        if (item.checked)
            texts.append(item.text);
    }
    return texts;
}

void CheckList::checkFound(bool checked)
{
    std::vector<int> rows(m_found->rowCount());
    for (int row = 0; row < std::ssize(rows); ++row)
        rows[row] = m_found->mapToSource(m_found->index(row, 0)).row();
    m_model->check(rows, checked);
}

} // namespace casement::ui
