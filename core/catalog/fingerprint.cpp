#include "core/catalog/fingerprint.h"

#include <QCryptographicHash>
#include <QDir>

namespace casement {
namespace {

/// Of the whole of a small file, and of the size and evenly spread stretches of a large one.
QString fingerprint(const QString& path, const QStringList& members = {})
{
    constexpr qint64 stretches = 32;
    constexpr qint64 stretchBytes = 16 << 10;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return newId();
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QByteArray::number(file.size()) + members.join(u'\n').toUtf8());
    const qint64 stride = std::max(stretchBytes, (file.size() - stretchBytes) / (stretches - 1));
    for (qint64 at = 0; at < file.size() && file.seek(at); at += stride)
        hash.addData(file.read(stretchBytes));
    return hash.result().toHex();
}

} // namespace

Deliveries deliveriesOf(const QStringList& files, const ImportReport& report)
{
    QStringList chosen;
    bool partly = false;
    for (const MemberReport& member : report.members) {
        if (member.chosen)
            chosen.append(member.name);
        partly |= !member.chosen && member.whyNot.isEmpty();
    }
    Deliveries deliveries;
    for (const QString& path : files) {
        const QFileInfo info(path);
        if (info.isFile()) {
            deliveries.insert(fingerprint(path, partly && files.size() == 1 ? chosen : QStringList()),
                              info.fileName());
            continue;
        }
        for (const QString& name : std::as_const(chosen)) {
            if (const QString inside = QDir(path).filePath(name); QFileInfo(inside).isFile())
                deliveries.insert(fingerprint(inside), name);
        }
    }
    return deliveries;
}

Deliveries deliveriesOf(const QByteArray& text, const QString& name)
{
    return {{QCryptographicHash::hash(text, QCryptographicHash::Sha1).toHex(), name}};
}

} // namespace casement
