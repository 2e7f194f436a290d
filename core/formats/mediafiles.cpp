#include "core/formats/mediafiles.h"

#include "core/base/limits.h"
#include "core/table/chunkbuilder.h"

#include <QFileInfo>
#include <QMimeDatabase>
#include <QRegularExpression>

namespace casement {
namespace {

enum Field { Path, Name, Type, Size, Modified, Content };

bool isOfKind(const QString& fileName, const QString& kind)
{
    static const QRegularExpression document(
        "pdf|rtf|msword|officedocument|opendocument|ms-excel|ms-powerpoint|epub|^message/");
    const QMimeType type = QMimeDatabase().mimeTypeForFile(fileName, QMimeDatabase::MatchExtension);
    if (kind == "document")
        return !type.name().startsWith("image/") &&
               (type.inherits("text/plain") || type.name().contains(document));
    return kind == "any" || type.name().startsWith(kind + u'/');
}

QString suffixOf(const Member& member)
{
    return QFileInfo(member.name).suffix().toLower();
}

Result<Batch> readFiles(std::span<const Member* const> members, const std::vector<Column>& columns,
                        bool withContent, Progress& progress)
{
    std::vector<ChunkBuilder> builders;
    builders.reserve(columns.size());
    for (const Column& column : columns)
        builders.emplace_back(column.type);
    for (const Member* member : members) {
        std::string content;
        int64_t size = member->size >= 0 ? member->size : member->storedSize;
        if (withContent) {
            const Result<StreamPtr> stream = member->open(progress);
            ARROW_RETURN_NOT_OK(
                within(member->name, stream.ok() ? (*stream)->readUpTo(limits::mediaBytes + 1).Value(&content)
                                                 : stream.status()));
            if (content.size() > limits::mediaBytes)
                return refuse(
                    "%1 is larger than the limit of %2 GB for a file's content. Set contents=false.",
                    member->name, limits::mediaBytes >> 30);
            size = std::ssize(content);
            builders[Content].addText(content);
        }
        builders[Path].add(textValue(member->name));
        builders[Name].add(textValue(member->fileName()));
        builders[Type].add(textValue(suffixOf(*member)));
        builders[Size].add(size);
        builders[Modified].add(member->modified.isValid()
                                   ? Value(int64_t{member->modified.toSecsSinceEpoch()} * microsPerSecond)
                                   : Value());
    }
    Batch batch{std::ssize(members)};
    for (size_t index = 0; index < builders.size(); ++index) {
        ARROW_ASSIGN_OR_RAISE(batch.chunks.emplace_back(),
                              index != Content || withContent ? builders[index].finish() : Chunk());
    }
    return batch;
}

} // namespace

Status chooseMedia(MemberSelection& selection, const ImportOptions& options)
{
    QStringList suffixes = options.fileExtList.join(u',').toLower().split(QRegularExpression(R"([,;\s*.]+)"),
                                                                          Qt::SkipEmptyParts);
    for (const Member* member : selection.chosen()) {
        const bool wanted = suffixes.isEmpty()
                                ? selection.isLoneFile() || isOfKind(member->name, options.fileType)
                                : suffixes.contains(suffixOf(*member));
        if (!wanted)
            selection.leaveOut(*member, phrase("Another kind of file"), MemberSelection::Quietly);
    }
    return selection.chosen().empty() ? refuse("It has no files of the kind %1.",
                                               suffixes.isEmpty() ? options.fileType : suffixes.join(", "))
                                      : Status::OK();
}

TypedFile mediaTable(const std::vector<const Member*>& members, const ImportOptions& options,
                     Progress& progress)
{
    constexpr int64_t partBytes = 8 << 20;
    constexpr size_t partFiles = 100;
    TypedFile typed{.columns = {{"path"},
                                {"fileName"},
                                {"fileType"},
                                {"fileSize", ColumnType::Int64},
                                {"fileDate", ColumnType::Instant}},
                    .rows = std::ssize(members)};
    if (options.contents)
        typed.columns.push_back({"content", ColumnType::Varbinary});
    std::vector<size_t> starts{0};
    int64_t bytes = 0;
    for (size_t index = 0; index < members.size(); ++index) {
        bytes += std::max(members[index]->size, members[index]->storedSize);
        if (bytes >= partBytes || index + 1 - starts.back() == partFiles || index + 1 == members.size()) {
            starts.push_back(index + 1);
            bytes = 0;
        }
    }
    typed.parts = starts.size() - 1;
    typed.read = [=, columns = typed.columns, &progress](size_t part, const std::vector<bool>& wanted,
                                                         const TypedFile::Emit& emit) -> Status {
        ARROW_ASSIGN_OR_RAISE(
            Batch batch, readFiles(std::span(members).subspan(starts[part], starts[part + 1] - starts[part]),
                                   columns, wanted.size() > Content && wanted[Content], progress));
        return emit(std::move(batch)).status();
    };
    return typed;
}

} // namespace casement
