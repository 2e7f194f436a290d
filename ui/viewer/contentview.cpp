#include "ui/viewer/contentview.h"

#include "core/source/sink.h"
#include "core/table/format.h"
#include "ui/files/filedialogs.h"
#include "ui/grid/thumbnails.h"
#include "ui/widgets/widgets.h"

#include <QDesktopServices>
#include <QMimeDatabase>
#include <QPlainTextEdit>
#include <QStringDecoder>
#include <QTemporaryDir>
#include <QUrl>

#include <arrow/io/interfaces.h>

namespace casement::ui {
namespace {

/// Beyond this a text box takes too long to lay out.
constexpr qsizetype longestText = 200'000;

struct Content {
    QString text;
    QImage image;
};

Content read(const Table& table, int64_t row, int index, QSize room)
{
    const Column& column = table.column(index);
    if (!holdsBytes(column.type))
        return {displayText(table.value(row, index), column)};
    const std::string_view bytes = table.bytes(row, index);
    if (QImage image = column.type == ColumnType::Varbinary ? decodeImage(bytes, room) : QImage();
        !image.isNull())
        return {{}, image};
    const QByteArrayView start(bytes.substr(0, longestText));
    QStringDecoder decoder(QStringDecoder::encodingForData(start).value_or(QStringDecoder::Utf8));
    const QString text = decoder.decode(start);
    if (column.type == ColumnType::Varbinary && (decoder.hasError() || text.contains(QChar::Null)))
        return {phrase("%1, %2", QMimeDatabase().mimeTypeForData(start.toByteArray()).comment(),
                       byteSize(std::ssize(bytes)))};
    return {std::ssize(bytes) <= longestText
                ? text
                : text + u'\n' + phrase("[Cut here. Copy or save the cell to get all of it.]")};
}

} // namespace

ContentView::ContentView()
    : m_text(named(new QPlainTextEdit, phrase("Whole cell"))), m_image(named(plainLabel(), phrase("Image"))),
      m_note(noteLabel())
{
    m_text->setReadOnly(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_image->setAlignment(Qt::AlignCenter);
    m_image->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const auto saveAs = [this] {
        const QFileInfo name(fileName());
        askWhereToSave(this, phrase("Save the content"), name.completeBaseName(),
                       {{name.suffix().toUpper(), u'.' + name.suffix()}},
                       [this](const QString& path) { save(path, false); });
    };
    const auto open = [this] {
        // It lasts until the program ends, as the viewer may read it at any time.
        static const QTemporaryDir folder;
        if (folder.isValid())
            save(folder.filePath(fileName()), true);
    };
    m_buttons =
        panel(row({flatButton(phrase("Save as…"), saveAs), flatButton(phrase("Open"), open), m_note, 1}, 4));
    QBoxLayout* parts = stack({m_text, m_image, m_buttons}, 0, 0);
    parts->setStretch(0, 1);
    parts->setStretch(1, 1);
    setLayout(parts);
    showCell(nullptr, 0, 0);
}

void ContentView::showCell(const TablePtr& table, int64_t row, int column)
{
    m_table = table;
    m_row = row;
    m_column = column;
    m_note->clear();
    m_buttons->setVisible(table && table->column(column).type == ColumnType::Varbinary);
    const qreal scale = devicePixelRatio();
    m_reading.start(
        {},
        [=, room = (size() - QSize(8, 40)) * scale](Progress&) {
            return table ? read(*table, row, column, room) : Content();
        },
        [=, this](const Content& content) {
            QPixmap picture = QPixmap::fromImage(content.image);
            picture.setDevicePixelRatio(scale);
            m_image->setPixmap(picture);
            m_image->setVisible(!picture.isNull());
            m_text->setPlainText(content.text);
            m_text->setVisible(picture.isNull());
        });
}

void ContentView::resizeEvent(QResizeEvent*)
{
    if (m_table && m_table->column(m_column).type == ColumnType::Varbinary)
        showCell(m_table, m_row, m_column);
}

QString ContentView::fileName() const
{
    const int column = m_table->indexOf("fileName");
    const QString own =
        column < 0
            ? QString()
            : QFileInfo(displayText(m_table->value(m_row, column), m_table->column(column))).fileName();
    if (!QFileInfo(own).suffix().isEmpty())
        return own;
    const QString suffix = QMimeDatabase()
                               .mimeTypeForData(QByteArray(m_table->bytes(m_row, m_column).substr(0, 4096)))
                               .preferredSuffix();
    return "content." + (suffix.isEmpty() ? "bin" : suffix);
}

void ContentView::save(const QString& path, bool thenOpen)
{
    if (!m_table)
        return;
    const auto write = [path, table = m_table, row = m_row, column = m_column](Progress&) {
        return writeFile(path, [&](auto& out) { return out.Write(table->bytes(row, column)); });
    };
    m_saving.start({}, write, [=, this](const Status& status) {
        const bool unopened =
            status.ok() && thenOpen && !QDesktopServices::openUrl(QUrl::fromLocalFile(path));
        m_note->setText(!status.ok() ? messageOf(status)
                        : unopened   ? phrase("No program opens it.")
                        : thenOpen   ? QString()
                                     : phrase("Saved."));
    });
}

} // namespace casement::ui
