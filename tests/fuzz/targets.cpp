#include "tests/fuzz/targets.h"

#include "core/actions/script/printer.h"
#include "core/actions/script/reader.h"
#include "core/csv/writer.h"
#include "core/formats/load.h"
#include "core/query/query.h"
#include "core/source/deflate64.h"
#include "core/source/member.h"
#include "core/source/zipwriter.h"

#include <arrow/io/memory.h>

namespace casement::test {
namespace {

void require(bool promise, const char* what)
{
    if (!promise)
        qFatal("%s", what);
}

/// Writing the table reads every cell.
std::string asText(const Table& table)
{
    Progress progress;
    std::string all;
    const auto collect = [&](std::string_view text) {
        all += text;
        return Status::OK();
    };
    require(csv::writeTable(table, {}, collect, progress).ok(), "Any table can be written");
    return all;
}

/// Nothing if it is refused.
std::optional<std::string> load(const QByteArray& bytes, QVariantMap options)
{
    options["nThreads"] = 1;
    Progress progress;
    const Result<Import> import =
        loadBytes(bytes.toStdString(), "input", *ImportOptions::from(options), progress);
    return import.ok() ? std::optional(asText(*import->table)) : std::nullopt;
}

void delimited(const QByteArray& bytes)
{
    const QVariantMap options{{"fileType", "csv"}, {"archiveType", "none"}};
    QVariantMap inPieces = options;
    inPieces["blockSize"] = 1 + bytes.size() % 61;
    require(load(bytes, options) == load(bytes, inPieces), "The table does not depend on the block size");
}

void expression(const QByteArray& bytes)
{
    static const TablePtr table = [] {
        Progress progress;
        return loadBytes("n,x,s,d,t,m\n1,2.5,Ann,2024-02-29,09:30:00,2024-02-29 09:30:00\n,,,,,\"\"\n"
                         "-9223372036854775807,1e308,Zoë b ,0001-01-01,23:59:59,9999-12-31 23:59:59\n",
                         "input", {}, progress)
            ->table;
    }();
    Progress progress;
    std::ignore = filterRows(table, bytes, progress);
    if (const Result<TablePtr> computed = addComputedColumns(table, bytes, {}, progress); computed.ok())
        asText(**computed);
}

/// It is only read, as running it could touch any file.
void script(const QByteArray& bytes)
{
    ScriptReader reader(bytes);
    for (auto action = reader.next(); action.ok() && *action; action = reader.next()) {
        const Action read = action->value_or(Action());
        if (const auto type = findActionType(read.name);
            type.ok() && checkArguments(read.arguments, (*type)->parameters).ok())
            printAction(read);
    }
}

/// The bytes are the parts' XML with a form feed between them. A changed zip would only fail its checksums.
void xlsx(const QByteArray& bytes)
{
    const QStringList names{"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml",       "xl/styles.xml",
                            "xl/workbook.xml",          "xl/_rels/workbook.xml.rels", "_rels/.rels",
                            "[Content_Types].xml"};
    const QByteArrayList parts = bytes.split('\f');
    std::vector<ZipEntry> entries;
    entries.reserve(names.size());
    for (qsizetype index = 0; index < names.size(); ++index)
        entries.push_back(
            {names[index], [part = parts.value(index)](const WriteText& write) { return write(part); }});
    const auto zip = *arrow::io::BufferOutputStream::Create();
    const Status zipped = writeZip(*zip, entries, ZipSize::Any);
    require(zipped.ok(), zipped.message().c_str());
    load(QByteArray::fromStdString((*zip->Finish())->ToString()), {{"fileType", "xlsx"}, {"maxRows", 1000}});
}

void deflate64(const QByteArray& bytes)
{
    std::ignore = deflate64Stream(*Member::ofBytes(bytes.toStdString(), "input").openStored())->skip(1 << 20);
}

auto fileOfType(const char* type)
{
    return [type](const QByteArray& bytes) {
        load(bytes, {{"fileType", type}, {"archiveType", "none"}, {"maxRows", 1000}});
    };
}

} // namespace

const QMap<QString, std::function<void(const QByteArray&)>>& fuzzTargets()
{
    static const QMap<QString, std::function<void(const QByteArray&)>> targets{
        {"delimited", delimited},   {"expression", expression},
        {"script", script},         {"xlsx", xlsx},
        {"deflate64", deflate64},   {"xls", fileOfType("xls")},
        {"jmp", fileOfType("jmp")}, {"sas", fileOfType("basesas")}};
    return targets;
}

} // namespace casement::test
