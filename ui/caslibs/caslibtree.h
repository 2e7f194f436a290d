#pragma once

#include "ui/files/filemodel.h"
#include "ui/session/session.h"

#include <QTreeWidget>

namespace casement::ui {

/// Each caslib with its tables in memory and its files. A drop on a table asks for an append.
class CaslibTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit CaslibTree(Session& session);

    /// That of the current item.
    Caslib currentCaslib() const;
    /// The current item, if it is a table or a file.
    Dragged currentSource() const;
    /// Those on this computer, and those of one other caslib.
    void refreshFiles(const QString& alsoRemote);

Q_SIGNALS:
    void loadWanted(const casement::ui::Dragged& files);
    void appendWanted(const QString& target, const casement::ui::Dragged& source);

protected:
    QMimeData* mimeData(const QList<QTreeWidgetItem*>&) const override
    {
        return currentSource().toMimeData();
    }
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void followCatalog();
    void showCaslib(QTreeWidgetItem& item, const Caslib& caslib);
    void showFiles(const QString& caslib, const Result<FileRows>& rows);
    QString tableAt(const QDropEvent& event) const;

    Session& m_session;
    /// By caslib.
    std::map<QString, Job> m_listings;
};

} // namespace casement::ui
