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
    if (const QFileInfo only(files.front()); files.size() == 1 && only.isFile())
        return {{fingerprint(only.filePath(), partly ? chosen : QStringList()), only.fileName()}};

    // Of several paths, each gives the start of its members' names.
    QHash<QString, QString> roots;
    for (const QString& path : files)
        roots.insert(QDir(path).dirName(), path);
    QSet<QString> read;
    for (const QString& name : std::as_const(chosen)) {
        const QString first = name.section(u'/', 0, 0);
        QString path = files.size() == 1 ? QDir(files.front()).filePath(name)
                                         : roots.value(first) + name.mid(first.size());
        // A member of an archive stands for the archive.
        while (path.contains(u'/') && !QFileInfo::exists(path))
            path = QFileInfo(path).path();
        read.insert(path);
    }
    Deliveries deliveries;
    for (const QString& path : std::as_const(read)) {
        if (const QFileInfo file(path); file.isFile())
            deliveries.insert(fingerprint(path), file.fileName());
    }
    return deliveries;
}

Deliveries deliveriesOf(const QByteArray& text, const QString& name)
{
    return {{QCryptographicHash::hash(text, QCryptographicHash::Sha1).toHex(), name}};
}

} // namespace casement
