#pragma once

#include <QVariantMap>

class QDropEvent;
class QMimeData;

namespace casement::ui {

/// What can be dragged: a table, files, or members of one archive.
struct Dragged {
    QString tableId;
    QStringList files;
    QStringList members;

    static Dragged from(const QMimeData& data);
    QMimeData* toMimeData() const;

    bool isEmpty() const { return tableId.isEmpty() && files.isEmpty(); }
    QVariantMap importOptions() const;
};

/// A file manager would delete what it takes to have been moved.
void acceptAsCopy(QDropEvent& event);

} // namespace casement::ui
