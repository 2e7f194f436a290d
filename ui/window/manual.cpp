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

class PageReader : public QTextBrowser {
public:
    /// The layout's own scaling is coarse.
    QVariant loadResource(int type, const QUrl& name) override
    {
        constexpr int imageWidth = 740;
        const QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        QImage image = QImage::fromData(resource.toByteArray())
                           .scaledToWidth(qRound(imageWidth * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }

    void findNext(const QString& text)
    {
        if (find(text))
            return;
        moveCursor(QTextCursor::Start);
        find(text);
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override
    {
        QTextBrowser::doSetSource(name, type);
        document()->setDocumentMargin(24);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
            typeset(block);
        scrollToAnchor(name.fragment());
    }

private:
    void typeset(const QTextBlock& block) const
    {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 1) {
            format.setTopMargin(22);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({block.text().toLower().replace(u' ', u'-')});
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
        if (format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setBackground(tint(palette(), 0.07F));
            format.setNonBreakableLines(false);
        }
        cursor.setBlockFormat(format);
    }
};

} // namespace

void openManual(QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Casement manual"), {}, parent);
    auto* contents = named(new QListWidget, phrase("Contents"));
    auto* reader = named(new PageReader, phrase("Page"));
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
    });
    onKeys(search, {Qt::Key_Return, Qt::Key_Enter}, [=] { reader->findNext(search->text()); });
    onKeys(dialog, {QKeySequence::Find}, [=] { search->setFocus(); });
    dialog->body()->addWidget(
        split(Qt::Horizontal, {panel(stack({search, contents})), reader}, {220, 820}, 1));
    dialog->resize(1060, 740);
    contents->setCurrentRow(0);
    dialog->show();
    reader->setFocus();
}

} // namespace casement::ui
