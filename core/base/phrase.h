#pragma once

#include <QCoreApplication>
#include <QString>

#include <concepts>
#include <string_view>

namespace casement {

inline QString toQString(const QString& text)
{
    return text;
}

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8);
}

inline QString toQString(const std::string& utf8)
{
    return QString::fromUtf8(utf8);
}

inline QString toQString(const char* utf8)
{
    return QString::fromUtf8(utf8);
}

QString toQString(std::integral auto number)
{
    return QString::number(number);
}

/// Translates `text` and fills in %1, %2... in one step, so a "%1" in a user's text stays as it is.
template <typename... Arguments>
QString phrase(const char* text, const Arguments&... arguments)
{
    QString translated = QCoreApplication::translate("Casement", text);
    if constexpr (sizeof...(arguments) == 0)
        return translated;
    else
        return translated.arg(toQString(arguments)...);
}

/// 1234567 as "1,234,567".
QString grouped(qint64 number);

/// "1 row" or "1,200 rows", from the two wordings with %1 for the number.
QString counted(qint64 number, const char* one, const char* many);

/// 1234567 as "1.2 MB".
QString byteSize(qint64 bytes);

/// The start of `text` on one line, with control characters shown as symbols.
QString excerpt(const QString& text, qsizetype length = 60);

} // namespace casement
