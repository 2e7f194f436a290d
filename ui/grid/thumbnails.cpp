#include "ui/grid/thumbnails.h"

#include <QBuffer>
#include <QImageReader>

namespace casement::ui {

bool looksLikeImage(std::string_view bytes)
{
    // An SVG can refer to other files, and any text can pass for some of the rarer formats.
    static const QByteArrayList shown{"png", "jpeg", "jpg", "gif", "bmp", "webp", "tiff", "tif"};
    QBuffer start;
    start.setData(QByteArray(bytes.substr(0, 256)));
    return start.open(QIODevice::ReadOnly) && shown.contains(QImageReader::imageFormat(&start));
}

QImage decodeImage(std::string_view bytes, QSize room)
{
    if (!looksLikeImage(bytes))
        return {};
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (const QSize whole = reader.size(); whole.boundedTo(room) != whole)
        reader.setScaledSize(whole.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
    return reader.read();
}

QImage Thumbnails::at(int64_t row, int column)
{
    if (const QImage* image = m_images.object({row, column}))
        return *image;
    // One at a time: each repaint asks for the next, so only cells on screen are decoded.
    if (!m_decoding.isRunning()) {
        m_decoding.start(
            {},
            [table = m_table, row, column](Progress&) {
                return decodeImage(table->bytes(row, column), size * 2);
            },
            [=, this](const QImage& image) {
                m_images.insert({row, column}, new QImage(image));
                m_ready();
            });
    }
    return {};
}

} // namespace casement::ui
