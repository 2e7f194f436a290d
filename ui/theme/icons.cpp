#include "ui/theme/icons.h"

#include "ui/theme/theme.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace casement::ui {
namespace {

class InkEngine : public QIconEngine {
public:
    InkEngine(QString name, Ink ink) : m_name(std::move(name)), m_ink(ink) {}

    QIconEngine* clone() const override { return new InkEngine(m_name, m_ink); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square,
                            pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const QString ink = color(mode).name();
        const QString key = m_name + ink + QString::number(size.width());
        QPixmap drawn;
        QFile file(":/icons/" + m_name + ".svg");
        if (QPixmapCache::find(key, &drawn) || !file.open(QIODevice::ReadOnly))
            return drawn;
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(file.readAll().replace("currentColor", ink.toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QColor color(QIcon::Mode mode) const
    {
        const QPalette palette = QGuiApplication::palette();
        if (mode == QIcon::Disabled)
            return palette.color(QPalette::Disabled, QPalette::Text);
        if (mode == QIcon::Selected)
            return palette.highlightedText().color();
        return m_ink == Ink::Amber    ? amber(palette)
               : m_ink == Ink::Accent ? palette.accent().color()
                                      : blend(palette.base().color(), palette.text().color(), 0.78F);
    }

    QString m_name;
    Ink m_ink;
};

} // namespace

QIcon icon(const QString& name, Ink ink)
{
    return name.isEmpty() ? QIcon() : QIcon(new InkEngine(name, ink));
}

QIcon typeIcon(ColumnType type)
{
    return icon(type == ColumnType::Varchar     ? "text"
                : type == ColumnType::Varbinary ? "file"
                : isNumeric(type)               ? "number"
                : type == ColumnType::Date      ? "date"
                                                : "time");
}

} // namespace casement::ui
