#include "ui/window/welcome.h"

#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/window/mainwindow.h"

#include <QPainter>
#include <QPushButton>

namespace casement::ui {
namespace {

QToolButton* link(const QString& text, const QString& tip, const Handler& click)
{
    QToolButton* button = flatButton(plainCaption(text), click);
    button->setIcon(icon("file", Ink::Accent));
    button->setToolTip(plainTip(tip));
    return button;
}

} // namespace

Welcome::Welcome(MainWindow& window) : m_window(window), m_recent(stack({}, 0, 2))
{
    QLabel* mark = logoLabel();
    QLabel* title = titleLabel(phrase("Drop a file, an archive or a folder here"));
    QLabel* kinds =
        noteLabel(phrase("CSV, Excel, SAS, Parquet, ORC, Stata, SPSS and JMP, also gzipped or in a zip."));
    auto* open = new QPushButton(phrase("Open…"));
    connect(open, &QPushButton::clicked, this, [&window] { window.commands().trigger("open"); });
    for (QLabel* label : {mark, title, kinds})
        label->setAlignment(Qt::AlignCenter);

    QBoxLayout* samples = stack({noteLabel(phrase("Try a made-up sample"))}, 0, 2);
    for (const QString& name : QDir(":/samples").entryList(QDir::Files))
        samples->addWidget(link(name, {}, [=, this] { trySample(name); }));
    samples->addStretch();
    setLayout(
        stack({2, mark, title, kinds, row({1, open, 1}), row({1, samples, m_recent, 1}, 24, 56), 3}, 32, 12));
}

void Welcome::showEvent(QShowEvent*)
{
    clear(*m_recent);
    const QStringList paths = m_window.workspace().recentFiles.mid(0, 6);
    if (paths.isEmpty())
        return;
    m_recent->addWidget(noteLabel(phrase("Recent")));
    for (const QString& path : paths)
        m_recent->addWidget(link(QDir(path).dirName(), path, [=, this] { m_window.openFiles({path}); }));
    m_recent->addStretch();
}

void Welcome::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().mid(), 1.5, Qt::DashLine));
    painter.drawRoundedRect(rect().adjusted(18, 18, -18, -18), 10, 10);
}

void Welcome::trySample(const QString& name)
{
    const QDir folder(m_window.session().state().caslibNamed(personalCaslib)->path + "/samples");
    m_copying.start(
        {},
        [=](Progress&) {
            const QString path = folder.filePath(name);
            if (folder.mkpath(".") && QFile::copy(":/samples/" + name, path))
                QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
            return path;
        },
        [this](const QString& path) { m_window.openFiles({path}); });
}

} // namespace casement::ui
