#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"
#include "core/catalog/caslibsource.h"
#include "core/catalog/filenames.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace casement::actions {
namespace {

QString permissionText(const QFileInfo& file)
{
    constexpr std::array bits{QFile::ReadOwner, QFile::WriteOwner, QFile::ExeOwner,
                              QFile::ReadGroup, QFile::WriteGroup, QFile::ExeGroup,
                              QFile::ReadOther, QFile::WriteOther, QFile::ExeOther};
    QString text = file.isDir() ? "d" : "-";
    for (size_t bit = 0; bit < bits.size(); ++bit)
        text += file.permission(bits[bit]) ? u"rwx"[bit % 3] : u'-';
    return text;
}

Result<std::vector<SourceItem>> itemsAt(const Caslib& caslib, const Arguments& arguments, Progress& progress)
{
    const QString path = arguments.text("path");
    QString folder;
    QString pattern = path.isEmpty() ? "%" : path;
    if (!caslib.holdsTables() && !path.isEmpty()) {
        ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(caslib, progress));
        ARROW_ASSIGN_OR_RAISE(const FileFacts named, files.look(path));
        if (named.kind == FileFacts::File)
            return std::vector<SourceItem>{{named.name(), named}};
        folder = named.kind == FileFacts::Folder ? path : path.section(u'/', 0, -2);
        pattern = named.kind == FileFacts::Folder ? "%" : named.name();
        if (!pattern.contains(u'%') && !pattern.contains(u'_'))
            return refuse("There is no file %1 in caslib %2.", excerpt(path), caslib.name);
    }
    const auto wildcard =
        QRegularExpression::fromWildcard(pattern.replace(u'%', u'*').replace(u'_', u'?'), Qt::CaseInsensitive,
                                         QRegularExpression::NonPathWildcardConversion);
    ARROW_ASSIGN_OR_RAISE(std::vector<SourceItem> items, listSource(caslib, folder, progress));
    std::erase_if(items, [&](const SourceItem& item) {
        const bool wanted =
            item.facts.kind == FileFacts::Folder
                ? arguments.flag("includeDirectories")
                : caslib.holdsTables() || arguments.flag("allFiles") || looksLoadable(item.name);
        return !wanted || !item.name.contains(wildcard);
    });
    return items;
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib,
                          call.catalog.state()->findCaslib(call.arguments.text("caslib")));
    ARROW_ASSIGN_OR_RAISE(const std::vector<SourceItem> items,
                          itemsAt(caslib, call.arguments, call.progress));
    ResultTable result({{"Permission"},
                        {"Owner"},
                        {"Group"},
                        {"Name"},
                        integerColumn("Size"),
                        {"Encryption"},
                        {"Time"},
                        integerColumn("ModTime")});
    const bool onDisk = caslib.source.kind().holds == SourceKind::Folder;
    for (const auto& [name, facts] : items) {
        const QFileInfo file(onDisk ? facts.path : QString());
        result.add({textValue(onDisk                            ? permissionText(file)
                              : facts.kind == FileFacts::Folder ? "d"
                                                                : ""),
                    textValue(file.owner()),
                    textValue(file.group()),
                    textValue(name),
                    facts.size < 0 ? Value() : facts.size,
                    {},
                    formattedTime(facts.modified.toLocalTime()),
                    sasTime(facts.modified)});
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, result.finish());
    return Outcome{table};
}

} // namespace

ActionType fileInfo()
{
    using P = Parameter;
    return {"table.fileInfo",
            "Lists the files of a caslib, or the tables of its database.",
            {P::text("path", "A subfolder, a file, or a pattern with % and _."), caslibParameter(),
             P::flag("allFiles", "Also list files that do not end like data files."),
             P::flag("includeDirectories", "Also list subfolders.", true)},
            run};
}

} // namespace casement::actions
