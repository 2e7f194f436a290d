#include "ui/window/manual.h"

#include "ui/theme/theme.h"
#include "ui/widgets/formdialog.h"

#include <QFile>
#include <QListWidget>
#include <QSplitter>
#include <QTextBlock>
#include <QTextBrowser>

namespace casement::ui {
namespace {

const QStringList pages{"tour.md",    "importing.md", "filetypes.md",   "where.md",     "scripts.md",
                        "sources.md", "limits.md",    "performance.md", "installing.md"};

void typeset(QTextDocument& page, const QPalette& palette)
{
    page.setDocumentMargin(24);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 1)
            format.setTopMargin(22);
        if (format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setBackground(tint(palette, 0.07F));
            format.setNonBreakableLines(false);
        }
        cursor.setBlockFormat(format);
        if (cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor) &&
            cursor.charFormat().isImageFormat()) {
            QTextImageFormat image = cursor.charFormat().toImageFormat();
            image.setMaximumWidth(QTextLength(QTextLength::PercentageLength, 100));
            cursor.setCharFormat(image);
        }
    }
}

} // namespace

void openManual(QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Casement manual"), {}, parent);
    auto* contents = named(new QListWidget, phrase("Contents"));
    auto* reader = named(new QTextBrowser, phrase("Page"));
    QLineEdit* search = searchBox(phrase("Find on this page"));
    for (const QString& page : pages) {
        QFile file(":/docs/" + page);
        if (file.open(QFile::ReadOnly))
            contents->addItem(QString(file.readLine()).remove(u'#').trimmed());
    }
    reader->setOpenExternalLinks(true);
    QObject::connect(contents, &QListWidget::currentRowChanged, reader,
                     [=](int row) { reader->setSource("qrc:/docs/" + pages[row]); });
    QObject::connect(reader, &QTextBrowser::sourceChanged, contents, [=](const QUrl& source) {
        const QSignalBlocker following(contents);
        contents->setCurrentRow(static_cast<int>(pages.indexOf(source.fileName())));
        typeset(*reader->document(), reader->palette());
    });
    onKeys(search, {Qt::Key_Return, Qt::Key_Enter}, [=] {
        if (reader->find(search->text()))
            return;
        reader->moveCursor(QTextCursor::Start);
        reader->find(search->text());
    });

    onKeys(dialog, {QKeySequence::Find}, [=] { search->setFocus(); });
    dialog->body()->addWidget(
        split(Qt::Horizontal, {panel(stack({search, contents})), reader}, {220, 820}, 1));
    dialog->resize(1060, 740);
    contents->setCurrentRow(0);
    dialog->show();
    reader->setFocus();
}

} // namespace casement::ui
