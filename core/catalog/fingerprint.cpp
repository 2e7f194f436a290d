#include "core/catalog/fingerprint.h"

#include "core/base/names.h"
#include "core/base/parallel.h"

#include <QCryptographicHash>

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>

namespace casement {
namespace {

/// Of the whole of a small file, and of the size and evenly spread stretches of a large one.
Result<QString> fingerprint(const Volume& volume, const FileFacts& file, const QStringList& members,
                            int threads)
{
    constexpr int64_t stretches = 32;
    constexpr int64_t stretchBytes = 16 << 10;
    ARROW_ASSIGN_OR_RAISE(const FilePtr content, volume.open(file));
    const int64_t stride = std::max(stretchBytes, (file.size - stretchBytes) / (stretches - 1));
    std::vector<std::shared_ptr<arrow::Buffer>> read((file.size + stride - 1) / stride);
    const auto readOne = [&](size_t index) {
        return content->ReadAt(static_cast<int64_t>(index) * stride, stretchBytes).Value(&read[index]);
    };
    ARROW_RETURN_NOT_OK(parallelFor(read.size(), readOne, threads));
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QByteArray::number(file.size) + members.join(u'\n').toUtf8());
    for (const auto& stretch : read)
        hash.addData(QByteArrayView(stretch->data(), stretch->size()));
    return QString(hash.result().toHex());
}

} // namespace

Deliveries deliveriesOf(const Volume& volume, const QStringList& paths, const ImportReport& report)
{
    QStringList chosen;
    bool partly = false;
    for (const MemberReport& member : report.members) {
        if (member.chosen)
            chosen.append(member.name);
        partly |= !member.chosen && member.whyNot.isEmpty();
    }
    const FileList& files = report.files;
    const bool lone = files.size() == 1 && paths == QStringList{files.front().path};
    std::vector<QString> prints(files.size());
    std::ignore = parallelFor(
        files.size(),
        [&](size_t index) {
            prints[index] = fingerprint(volume, files[index], lone && partly ? chosen : QStringList(),
                                        lone && volume.isDistant() ? volume.threads() : 1)
                                .ValueOr(newId());
            return Status::OK();
        },
        volume.threads());
    Deliveries deliveries;
    for (size_t index = 0; index < files.size(); ++index)
        deliveries.insert(prints[index], files[index].name());
    return deliveries;
}

Deliveries deliveriesOf(const QByteArray& text, const QString& name)
{
    return {{QCryptographicHash::hash(text, QCryptographicHash::Sha1).toHex(), name}};
}

} // namespace casement
