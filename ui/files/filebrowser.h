#pragma once

#include "ui/files/filemodel.h"
#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QToolButton;
class QTreeView;

namespace casement::ui {

/// The files of one caslib. Folders and archives open in place.
class FileBrowser : public QWidget {
    Q_OBJECT

public:
    explicit FileBrowser(Session& session);

    /// An empty path is its root.
    void browse(const Caslib& caslib, const QString& path = {});
    const Caslib& caslib() const { return m_caslib; }
    void refresh();

Q_SIGNALS:
    void loadWanted(const casement::ui::Dragged& files);
    void menuWanted(const casement::ui::Dragged& files, const QPoint& point);

protected:
    void resizeEvent(QResizeEvent*) override { fitColumns(); }

private:
    /// Shows those that there is room for beside the names.
    void fitColumns();
    void showNote(const QString& note);
    void showFound();
    void activate(const QModelIndex& index);

    Caslib m_caslib;
    /// The folders and the archive that were entered.
    QStringList m_trail;
    std::shared_ptr<const FileRows> m_rows;
    FileModel* m_model;
    QTreeView* m_view;
    QLabel* m_title;
    QLabel* m_note;
    QLineEdit* m_search;
    QToolButton* m_up;
    QPushButton* m_signIn;
    Job m_listing;
    Job m_searching;
};

} // namespace casement::ui
