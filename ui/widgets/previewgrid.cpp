#include "ui/widgets/previewgrid.h"

namespace casement::ui {

PreviewGrid::PreviewGrid(FormDialog& dialog) : Grid(phrase("Preview")), m_dialog(dialog)
{
    connect(&dialog, &QDialog::finished, this, [this] { m_job.cancel(); });
}

void PreviewGrid::compute(const Work& work, const std::function<void(const Status&)>& shown)
{
    setEnabled(false);
    m_dialog.setSummary(phrase("Working…"));
    m_job.start({}, work, [this, shown](const Result<Content>& result) {
        const Content content = result.ValueOr(Content());
        setEnabled(result.ok());
        if (result.ok())
            setView(content.view);
        m_dialog.setSummary(content.summary);
        m_dialog.message().say(result.ok() ? content.warning : messageOf(result.status()));
        if (shown)
            shown(result.status());
    });
}

PreviewGrid* addPreview(FormDialog& dialog)
{
    auto* preview = new PreviewGrid(dialog);
    dialog.body()->addWidget(preview);
    dialog.resize(860, 520);
    return preview;
}

} // namespace casement::ui
