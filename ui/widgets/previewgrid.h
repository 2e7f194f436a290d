#pragma once

#include "ui/grid/grid.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {

/// Shows in a dialog what its fields would give. While that is out of date it is greyed.
class PreviewGrid : public Grid {
public:
    struct Content {
        View view;
        /// For the dialog's summary and its banner.
        QString summary;
        QString warning;
    };
    using Work = std::function<Result<Content>(Progress&)>;

    explicit PreviewGrid(FormDialog& dialog);

    /// `shown` is told how the work ended.
    void compute(const Work& work, const std::function<void(const Status&)>& shown = {});

private:
    FormDialog& m_dialog;
    Job m_job;
};

/// Puts one below the fields, and makes room for it.
PreviewGrid* addPreview(FormDialog& dialog);

} // namespace casement::ui
