#pragma once

#include "ui/columns/columnlist.h"

namespace casement::ui {

/// The column list under its search.
class ColumnPanel : public QWidget {
public:
    explicit ColumnPanel(Document& document);

    ColumnList& list() const { return *m_list; }

private:
    ColumnList* m_list;
};

} // namespace casement::ui
