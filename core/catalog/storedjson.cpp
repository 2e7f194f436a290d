#include "core/catalog/storedjson.h"

#include "core/source/sink.h"

#include <QFile>
#include <QJsonDocument>

#include <arrow/io/interfaces.h>

namespace casement {

Result<QByteArray> readStored(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return file.exists() ? Result<QByteArray>(refuse("It cannot be read: %1.", file.errorString()))
                             : QByteArray();
    if (file.size() == 0)
        return refuse("It is empty.");
    return file.readAll();
}

Result<QJsonObject> parseStored(const QByteArray& bytes)
{
    const QJsonObject object = QJsonDocument::fromJson(bytes).object();
    const int format = object["formatVersion"].toInt();
    if (format > storedFormat)
        return refuse("It is in format %1, which needs a later version of Casement.", format);
    if (format < 1)
        return refuse("It is damaged.");
    return object;
}

Result<QByteArray> writeStored(const QString& path, QJsonObject object)
{
    object["formatVersion"] = storedFormat;
    const QByteArray bytes = QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
    ARROW_RETURN_NOT_OK(writeFile(path, [&](auto& out) { return out.Write(bytes.data(), bytes.size()); }));
    return bytes;
}

Status replaceStored(const QString& path, const QJsonObject& object)
{
    if (const QByteArray old = readStored(path).ValueOr(QByteArray());
        QJsonDocument::fromJson(old).isObject())
        ARROW_RETURN_NOT_OK(within(path, parseStored(old).status()));
    return writeStored(path, object).status();
}

} // namespace casement
