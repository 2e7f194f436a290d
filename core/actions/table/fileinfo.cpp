#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"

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

Result<QFileInfoList> filesAt(const Caslib& caslib, const Arguments& arguments)
{
    const QString path = arguments.text("path");
    ARROW_ASSIGN_OR_RAISE(const QString resolved, caslib.resolve(path));
    const QFileInfo named(resolved);
    if (named.isFile())
        return QFileInfoList{named};
    const QString pattern = named.isDir() ? "%" : named.fileName();
    if (!pattern.contains(u'%') && !pattern.contains(u'_'))
        return refuse("There is no file %1 in caslib %2.", excerpt(path), caslib.name);
    const auto wildcard =
        QRegularExpression::fromWildcard(QString(pattern).replace(u'%', u'*').replace(u'_', u'?'));
    ARROW_ASSIGN_OR_RAISE(QFileInfoList files, caslib.list(named.isDir() ? resolved : named.path()));
    files.removeIf([&](const QFileInfo& file) {
        const bool wanted = file.isDir() ? arguments.flag("includeDirectories")
                                         : arguments.flag("allFiles") || looksLoadable(file.fileName());
        return !wanted || !file.fileName().contains(wildcard);
    });
    return files;
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib,
                          call.catalog.state()->findCaslib(call.arguments.text("caslib")));
    ARROW_ASSIGN_OR_RAISE(const QFileInfoList files, filesAt(caslib, call.arguments));
    ResultTable result({{"Permission"},
                        {"Owner"},
                        {"Group"},
                        {"Name"},
                        integerColumn("Size"),
                        {"Encryption"},
                        {"Time"},
                        integerColumn("ModTime")});
    for (const QFileInfo& file : files)
        result.add({textValue(permissionText(file)),
                    textValue(file.owner()),
                    textValue(file.group()),
                    textValue(file.fileName()),
                    integerValue(file.size()),
                    {},
                    formattedTime(file.lastModified()),
                    sasTime(file.lastModified())});
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, result.finish());
    return Outcome{table};
}

} // namespace

ActionType fileInfo()
{
    using P = Parameter;
    return {"table.fileInfo",
            "Lists the files of a caslib.",
            {P::text("path", "A subfolder, a file, or a pattern with % and _."), caslibParameter(),
             P::flag("allFiles", "Also list files that do not end like data files."),
             P::flag("includeDirectories", "Also list subfolders.", true)},
            run};
}

} // namespace casement::actions
