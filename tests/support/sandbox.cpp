#include "tests/support/sandbox.h"

#include "core/actions/script/runner.h"
#include "core/formats/load.h"
#include "core/source/bgzip.h"
#include "core/source/zipwriter.h"

#include <QBuffer>

#include <arrow/util/compression.h>
#include <hwy/targets.h>
#include <quazip/quazipfile.h>

namespace casement::test {

QByteArray gzipped(const QByteArray& bytes)
{
    const auto codec = arrow::util::Codec::Create(arrow::Compression::GZIP, 2).ValueOrDie();
    const auto* input = reinterpret_cast<const uint8_t*>(bytes.data());
    QByteArray packed(codec->MaxCompressedLen(bytes.size(), input), '\0');
    return packed.first(
        *codec->Compress(bytes.size(), input, packed.size(), reinterpret_cast<uint8_t*>(packed.data())));
}

QByteArray bgzipped(const QByteArray& bytes, size_t bytesEach)
{
    std::string packed;
    for (qsizetype at = 0; at < bytes.size(); at += static_cast<qsizetype>(bytesEach)) {
        std::string part = bytes.mid(at, static_cast<qsizetype>(bytesEach)).toStdString();
        bgzipInPlace(part);
        packed += part;
    }
    return QByteArray::fromStdString(packed + bgzipEnd());
}

QByteArray zipped(const Files& members)
{
    QBuffer buffer;
    QuaZip zip(&buffer);
    zip.setUtf8Enabled(true);
    zip.open(QuaZip::mdCreate);
    for (const auto& [name, bytes] : members) {
        QuaZipFile file(&zip);
        if (file.open(QIODevice::WriteOnly, QuaZipNewInfo(name)))
            file.write(bytes);
    }
    zip.close();
    return buffer.data();
}

void addInstructionSets()
{
    QTest::addColumn<qint64>("target");
    for (const int64_t target : hwy::SupportedAndGeneratedTargets())
        QTest::newRow(hwy::TargetName(target)) << qint64{target};
}

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString columnsOf(const Table& table)
{
    QStringList columns;
    for (const Column& column : table.columns())
        columns.append(column.name + u':' + typeName(column.type));
    return columns.join(u' ');
}

QString rowsOf(const Table& table)
{
    QStringList rows;
    for (int64_t row = 0; row < table.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < table.columnCount(); ++column)
            cells.append(toQString(spell(table.value(row, column), table.column(column).type)));
        rows.append(cells.join(u'|'));
    }
    return rows.join("; ");
}

Sandbox::Sandbox()
{
    QDir().mkpath(path());
    restart();
}

QString Sandbox::write(const QString& name, const QByteArray& bytes) const
{
    QFile file(path(name));
    QFileInfo(file).dir().mkpath(".");
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal() << file.errorString();
    return file.fileName();
}

Result<Import> Sandbox::load(const QByteArray& bytes, const QVariantMap& options, const QString& where) const
{
    ARROW_ASSIGN_OR_RAISE(ImportOptions checked, ImportOptions::from(options));
    checked.where = where;
    Progress progress;
    return loadFiles({write("input", bytes)}, checked, progress);
}

QString Sandbox::rows(const QByteArray& bytes, const QVariantMap& options, const QString& where) const
{
    const Result<Import> import = load(bytes, options, where);
    return import.ok() ? rowsOf(*import->table) : messageOf(import.status());
}

void Sandbox::restart()
{
    m_catalog = std::make_unique<Catalog>(home());
    run(QString("addCaslib name='in' path='%1' activeOnAdd=false;").arg(path()));
}

QString Sandbox::run(const QString& script)
{
    Progress progress;
    QString rows;
    m_notes.clear();
    const Status status = runScript(script, *m_catalog, progress, [&](const Action&, const Outcome& outcome) {
        m_notes += outcome.notes;
        if (outcome.table)
            rows = rowsOf(*outcome.table);
    });
    return status.ok() ? rows : "error: " + messageOf(status);
}

Status Sandbox::run(const QString& script, Progress& progress)
{
    return runScript(script, *m_catalog, progress, [](const Action&, const Outcome&) {});
}

void Sandbox::put(const QString& name, const QByteArray& text)
{
    write(name + ".csv", text);
    QCOMPARE(
        run(QString("loadTable caslib='in' path='%1.csv' casOut={caslib='casuser' replace=true};").arg(name)),
        "");
}

TablePtr Sandbox::table(const QString& name) const
{
    const EntryPtr entry = m_catalog->state()->tableNamed(personalCaslib, name);
    return entry ? entry->table : Table::make({}, {});
}

} // namespace casement::test
