#include "core/formats/stats/sascatalog.h"

#include "core/base/names.h"
#include "core/formats/stats/dialects.h"
#include "core/formats/stats/statparser.h"

#include <QFileInfo>

#include <arrow/io/interfaces.h>

namespace casement {
namespace {

/// By the option, else by the data set's name, else formats.sas7bcat.
std::optional<Member> findCatalog(const OpenRequest& request)
{
    const QString& path = request.member.fullPath;
    const QString& chosen = request.options.formatCatalog;
    for (const QString& name : chosen.isEmpty()
                                   ? QStringList{QFileInfo(path).baseName() + ".sas7bcat", "formats.sas7bcat"}
                                   : QStringList{QFileInfo(chosen).fileName()}) {
        const QString wanted = path.section(u'/', 0, -2) + u'/' + name;
        for (const Member& sibling : request.siblings) {
            if (sameName(sibling.fullPath, wanted))
                return sibling;
        }
        // Not by the name of an archive's member or through a link, which could lead out of the caslib.
        const VolumePtr& volume = request.member.volume;
        const FileFacts file = volume ? volume->look(wanted).ValueOr(FileFacts()) : FileFacts();
        if (file.kind == FileFacts::File && file.linkTarget.isEmpty())
            return Member::ofFile(volume, file, name);
    }
    return std::nullopt;
}

} // namespace

void addCatalogLabels(const OpenRequest& request, TypedFile& file)
{
    const std::optional<Member> catalog = findCatalog(request);
    if (!catalog) {
        if (!request.options.formatCatalog.isEmpty())
            file.notes.append(phrase("There is no catalog %1 beside it, so it has no value labels.",
                                     request.options.formatCatalog));
        return;
    }
    LabelSets sets;
    StatParser parser{
        .onLabel = [&](const char* set, readstat_value_t value,
                       const char* label) { sets[formatName(set)][labelKeyOf(value)] = QString(label); },
        .encoding = request.options.encoding};
    const Result<FilePtr> bytes = catalog->randomAccess(request.progress);
    if (const Status read = bytes.ok() ? parser.run(readstat_parse_sas7bcat, *bytes) : bytes.status();
        !read.ok()) {
        file.notes.append(phrase("The value labels in %1 were not read. %2", catalog->name, messageOf(read)));
        return;
    }
    for (Column& column : file.columns)
        column.valueLabels = sets.value(formatName(column.format));
}

} // namespace casement
