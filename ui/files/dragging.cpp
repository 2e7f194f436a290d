#include "ui/files/dragging.h"

#include "core/catalog/caslib.h"

#include <QDropEvent>
#include <QMimeData>
#include <QUrl>

namespace casement::ui {
namespace {

const QString tableType = "application/x-casement-table";
/// Files that no other program could open.
const QString addressesType = "application/x-casement-addresses";
const QString membersType = "application/x-casement-members";

} // namespace

Dragged Dragged::from(const QMimeData& data)
{
    Dragged dragged{data.data(tableType),
                    QString::fromUtf8(data.data(addressesType)).split(QChar(0), Qt::SkipEmptyParts),
                    QString::fromUtf8(data.data(membersType)).split(u'\n', Qt::SkipEmptyParts)};
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            dragged.files.append(url.toLocalFile());
    }
    return dragged;
}

QMimeData* Dragged::toMimeData() const
{
    QList<QUrl> urls;
    std::ranges::transform(files, std::back_inserter(urls), QUrl::fromLocalFile);
    auto* data = new QMimeData;
    if (splitAddress(files.value(0)))
        data->setData(addressesType, files.join(QChar(0)).toUtf8());
    else
        data->setUrls(urls);
    data->setData(tableType, tableId.toUtf8());
    data->setData(membersType, members.join(u'\n').toUtf8());
    return data;
}

QVariantMap Dragged::importOptions() const
{
    return members.isEmpty() ? QVariantMap() : QVariantMap{{"members", members}};
}

void acceptAsCopy(QDropEvent& event)
{
    event.setDropAction(Qt::CopyAction);
    event.accept();
}

} // namespace casement::ui
