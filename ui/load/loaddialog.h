#pragma once

#include "ui/load/destination.h"

class QPlainTextEdit;

namespace casement::ui {

class Grid;
class MemberList;
class OptionsForm;
class WhereBox;

/// Previews files under the options chosen, and loads them.
class LoadDialog : public FormDialog {
public:
    LoadDialog(Session& session, const TableSource& source, QWidget* parent);
    /// Starts from the way in which the table was loaded, and replaces it.
    LoadDialog(Session& session, const TableEntry& entry, QWidget* parent);

private:
    struct Preview {
        Result<Import> import;
        std::vector<MemberReport> members;
        int64_t cacheRoom;
    };

    TableSource source() const;
    void preview();
    void showPreview(const Preview& preview);
    void showSizeOfTable(const Preview& preview);
    void load();

    Session& m_session;
    TableSource m_source;
    OptionsForm* m_options;
    MemberList* m_members;
    Grid* m_grid;
    QPlainTextEdit* m_raw;
    QCheckBox* m_each;
    WhereBox* m_where;
    QCheckBox* m_inPlace;
    bool m_mayProposeInPlace = false;
    Destination m_destination;
    Job m_previewing;
};

} // namespace casement::ui
