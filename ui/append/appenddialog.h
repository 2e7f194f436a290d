#pragma once

#include "core/actions/table/append.h"
#include "ui/files/dragging.h"
#include "ui/widgets/formdialog.h"

class QTabWidget;

namespace casement::ui {

class Grid;
class MemberList;
class OptionsForm;
class WhereBox;

/// Shows what an append would add, and how the columns match, before anything changes.
class AppendDialog : public FormDialog {
public:
    AppendDialog(Session& session, const QString& targetId, const Dragged& source, QWidget* parent);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    using AppendPlan = actions::AppendPlan;
    struct Check {
        Result<AppendPlan> plan;
        std::vector<MemberReport> members;
    };

    void useFiles(const QStringList& files);
    bool isFromFiles() const { return m_source->currentIndex() == 0; }
    /// For files, without their caslib and paths.
    Action action() const;
    void check();
    void showPlan(const AppendPlan& plan);
    void append();

    Session& m_session;
    EntryPtr m_target;
    std::vector<EntryPtr> m_tables;
    QStringList m_files;
    QComboBox* m_source;
    WhereBox* m_where = nullptr;
    QCheckBox* m_showFile = nullptr;
    QCheckBox* m_addColumns = nullptr;
    OptionsForm* m_options;
    MemberList* m_members;
    QTabWidget* m_pages;
    Grid* m_matches;
    Grid* m_rows;
    Job m_checking;
};

} // namespace casement::ui
