#include "core/base/phrase.h"

#include <QLocale>

namespace casement {

QString grouped(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

QString counted(qint64 number, const char* one, const char* many)
{
    return phrase(number == 1 ? one : many, grouped(number));
}

QString byteSize(qint64 bytes)
{
    return QLocale(QLocale::English).formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString excerpt(const QString& text, qsizetype length)
{
    constexpr char16_t controlPictures = 0x2400;
    QString shown = text.size() > length ? text.left(length) + u'…' : text;
    for (QChar& character : shown) {
        if (character == u'\n')
            character = u'↵';
        else if (character < u' ')
            character = QChar(controlPictures + character.unicode());
        else if (character.category() == QChar::Other_Control)
            character = QChar::ReplacementCharacter;
    }
    return shown;
}

} // namespace casement
