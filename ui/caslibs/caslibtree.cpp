#include "ui/caslibs/caslibtree.h"

#include "core/base/names.h"
#include "ui/theme/icons.h"
#include "ui/widgets/widgets.h"

#include <QDropEvent>
#include <QHeaderView>

namespace casement::ui {
namespace {

enum ItemType { CaslibItem = QTreeWidgetItem::UserType, HalfItem, TableItem, FileItem, NoteItem };
enum Half { Tables, Files };

/// A caslib's name, a table's id or a file's path.
QString keyOf(const QTreeWidgetItem* item)
{
    return item->data(0, Qt::UserRole).toString();
}

/// Gives `parent` a child for each key, in order. Those that it has already keep their state.
void syncChildren(QTreeWidgetItem& parent, const QStringList& keys, ItemType type)
{
    for (int index = parent.childCount() - 1; index >= 0; --index) {
        if (!keys.contains(keyOf(parent.child(index))))
            delete parent.child(index);
    }
    for (int index = 0; index < keys.size(); ++index) {
        if (index < parent.childCount() && keyOf(parent.child(index)) == keys[index])
            continue;
        auto* item = new QTreeWidgetItem(type);
        item->setData(0, Qt::UserRole, keys[index]);
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                       (type == CaslibItem ? Qt::NoItemFlags : Qt::ItemIsDragEnabled));
        parent.insertChild(index, item);
    }
    while (parent.childCount() > keys.size())
        delete parent.child(parent.childCount() - 1);
}

void describe(QTreeWidgetItem& item, const QString& name, const QString& detail, const QIcon& picture,
              const QString& tip)
{
    item.setText(0, excerpt(name, 200));
    item.setIcon(0, picture);
    item.setText(1, detail + u' ');
    item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    item.setForeground(1, QColor(0x7c, 0x83, 0x8c));
    for (const int column : {0, 1})
        item.setToolTip(column, plainTip(tip.trimmed()));
}

QString shortCount(int64_t rows)
{
    if (rows < 100'000)
        return grouped(rows);
    return rows < 999'500 ? phrase("%1K", (rows + 500) / 1000)
                          : phrase("%1M", QString::number(static_cast<double>(rows) / 1e6, 'f',
                                                          rows < 10'000'000 ? 1 : 0));
}

} // namespace

CaslibTree::CaslibTree(Session& session) : m_session(session)
{
    setAccessibleName(phrase("Caslibs"));
    setColumnCount(2);
    setHeaderHidden(true);
    setFrameShape(NoFrame);
    setIndentation(13);
    setDragDropMode(DragDrop);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    connect(&session, &Session::changed, this, &CaslibTree::followCatalog);
    connect(this, &QTreeWidget::itemExpanded, this, [this](const QTreeWidgetItem* item) {
        refreshFiles(item->parent() ? keyOf(item->parent()) : QString());
    });
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (item->type() == FileItem)
            Q_EMIT loadWanted(currentSource());
    });
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(this, signal, this, [this](const QTreeWidgetItem* item) {
            if (item->type() == TableItem)
                Q_EMIT m_session.tableWanted(keyOf(item));
        });
    }
    followCatalog();
}

Caslib CaslibTree::currentCaslib() const
{
    const QTreeWidgetItem* item = currentItem();
    while (item && item->parent())
        item = item->parent();
    const CatalogState& state = m_session.state();
    return state.findCaslib(item ? keyOf(item) : QString()).ValueOr(state.caslibs.front());
}

Dragged CaslibTree::currentSource() const
{
    const int type = currentItem() ? currentItem()->type() : NoteItem;
    return type == TableItem  ? Dragged{keyOf(currentItem())}
           : type == FileItem ? Dragged{.files = {keyOf(currentItem())}}
                              : Dragged();
}

void CaslibTree::followCatalog()
{
    const std::vector<Caslib>& caslibs = m_session.state().caslibs;
    const QStringList names = m_session.state().caslibNames();
    syncChildren(*invisibleRootItem(), names, CaslibItem);
    for (int index = 0; index < names.size(); ++index)
        showCaslib(*topLevelItem(index), caslibs[index]);
}

void CaslibTree::showCaslib(QTreeWidgetItem& item, const Caslib& caslib)
{
    const CatalogState& state = m_session.state();
    const bool active = caslib.name == state.active;
    const QString scope = caslib.isPersonal() ? phrase("personal")
                          : caslib.global     ? phrase("global")
                                              : phrase("session");
    describe(item, caslib.name, active ? phrase("active") : scope,
             icon(caslib.isPersonal() ? "personal"
                  : caslib.global     ? "global"
                                      : "caslib",
                  active ? Ink::Accent : Ink::Plain),
             QStringList{caslib.name + ", " + scope, caslib.path, caslib.description}.join(u'\n'));
    QFont weight = font();
    weight.setBold(active);
    item.setFont(0, weight);
    if (item.childCount() == 0) {
        for (const QString& half : {phrase("In memory"), phrase("Files")})
            (new QTreeWidgetItem(&item, {half}, HalfItem))
                ->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        item.child(Files)->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        item.child(Tables)->setExpanded(true);
        // So that the browser shows the files beside one that was just dropped.
        if (!caslib.isPersonal() && (!caslib.global || active))
            setCurrentItem(&item);
    }

    item.child(Files)->setText(0, caslib.holdsTables() ? phrase("In the database") : phrase("Files"));
    QTreeWidgetItem& half = *item.child(Tables);
    const std::vector<EntryPtr> tables = state.tablesIn(caslib.name);
    if (std::ssize(tables) > half.childCount() || caslib.isPersonal())
        item.setExpanded(true);
    QStringList ids;
    std::ranges::transform(tables, std::back_inserter(ids), &TableEntry::id);
    syncChildren(half, ids, TableItem);
    for (int index = 0; index < ids.size(); ++index) {
        const TableEntry& entry = *tables[index];
        const QString size =
            entry.onServer ? phrase("Open in place") : counted(entry.table->rowCount(), "%1 row", "%1 rows");
        describe(
            *half.child(index), entry.name,
            entry.onServer ? phrase("in place") : shortCount(entry.table->rowCount()),
            icon(entry.promoted ? "promoted" : "table"),
            QStringList{entry.name,
                        entry.promoted ? phrase("%1, promoted", size) : phrase("%1, for this session", size),
                        entry.label}
                .join(u'\n'));
    }
}

void CaslibTree::refreshFiles(const QString& alsoRemote)
{
    for (int index = 0; index < topLevelItemCount(); ++index) {
        const QTreeWidgetItem* files = topLevelItem(index)->child(Files);
        const Caslib* caslib = m_session.state().caslibNamed(keyOf(topLevelItem(index)));
        if (!caslib || !files || !files->isExpanded() ||
            !(caslib->isLocal() || sameName(caslib->name, alsoRemote)))
            continue;
        m_listings[caslib->name].start(
            caslib->isLocal() ? QString() : phrase("Listing %1", caslib->name),
            [listed = *caslib](Progress& progress) { return listFiles(listed, {}, progress); },
            [this, name = caslib->name](const Result<FileRows>& rows) { showFiles(name, rows); });
    }
}

void CaslibTree::showFiles(const QString& caslib, const Result<FileRows>& rows)
{
    constexpr size_t mostShown = 100;
    const Caslib* found = m_session.state().caslibNamed(caslib);
    if (!found)
        return;
    QTreeWidgetItem& half =
        *topLevelItem(static_cast<int>(found - m_session.state().caslibs.data()))->child(Files);
    const std::span<const FileRow> all = rows.ok() ? std::span(*rows) : std::span<const FileRow>();
    const std::span shown = all.first(std::min(all.size(), mostShown));
    QStringList paths;
    std::ranges::transform(shown, std::back_inserter(paths), &FileRow::path);
    syncChildren(half, paths, FileItem);
    for (int index = 0; index < paths.size(); ++index) {
        const FileRow& row = shown[index];
        describe(*half.child(index), row.name, row.sizeText(), icon(row.iconName()), row.name);
    }
    if (all.empty() || all.size() > mostShown) {
        const QString note = !rows.ok() ? messageOf(rows.status())
                             : all.empty()
                                 ? phrase("None")
                                 : phrase("%1 more below", grouped(std::ssize(all) - std::ssize(shown)));
        auto* item = new QTreeWidgetItem(&half, NoteItem);
        item->setFlags({});
        describe(*item, note, {}, {}, note);
    }
}

QString CaslibTree::tableAt(const QDropEvent& event) const
{
    const QTreeWidgetItem* item = itemAt(event.position().toPoint());
    return item && item->type() == TableItem ? keyOf(item) : QString();
}

void CaslibTree::dragEnterEvent(QDragEnterEvent* event)
{
    if (!Dragged::from(*event->mimeData()).isEmpty())
        acceptAsCopy(*event);
}

void CaslibTree::dragMoveEvent(QDragMoveEvent* event)
{
    const Dragged source = Dragged::from(*event->mimeData());
    const QString target = tableAt(*event);
    if (!target.isEmpty())
        setCurrentItem(itemAt(event->position().toPoint()));
    if (source.files.isEmpty() && (target.isEmpty() || target == source.tableId))
        event->ignore();
    else
        acceptAsCopy(*event);
}

void CaslibTree::dropEvent(QDropEvent* event)
{
    acceptAsCopy(*event);
    window()->activateWindow();
    const Dragged source = Dragged::from(*event->mimeData());
    if (const QString target = tableAt(*event); !target.isEmpty())
        Q_EMIT appendWanted(target, source);
    else if (!source.files.isEmpty())
        Q_EMIT loadWanted(source);
}

} // namespace casement::ui
