#pragma once

#include "core/catalog/catalog.h"

#include <QTemporaryDir>
#include <QTest>

namespace casement::test {

using Files = QList<std::pair<QString, QByteArray>>;

QByteArray gzipped(const QByteArray& bytes);
QByteArray bgzipped(const QByteArray& bytes, size_t bytesEach = 50);
QByteArray zipped(const Files& members);
/// Data rows with the column "target", for hwy::SetSupportedTargetsForTest().
void addInstructionSets();

QByteArray contentOf(const QString& path);

/// "id:int64 name:varchar"
QString columnsOf(const Table& table);
/// Cells between bars and rows between semicolons: "1|Ann; 2|".
QString rowsOf(const Table& table);

QString unlessItHas(const QString& text, const auto& part)
{
    return text.contains(part) ? QString() : "Not in: " + text;
}

/// A temporary folder of input files, with a home folder and a session in which the caslib "in" is that
/// folder.
class Sandbox {
public:
    Sandbox();

    QString path(const QString& name = {}) const { return m_folder.filePath("in/" + name); }
    QString home() const { return m_folder.filePath("home"); }
    /// Returns its path.
    QString write(const QString& name, const QByteArray& bytes) const;

    Result<Import> load(const QByteArray& bytes, const QVariantMap& options = {},
                        const QString& where = {}) const;
    /// The rows, or the error's message.
    QString rows(const QByteArray& bytes, const QVariantMap& options = {}, const QString& where = {}) const;

    Catalog& catalog() { return *m_catalog; }
    void restart();
    /// The rows of the script's last result, or "error: " and the message.
    QString run(const QString& script);
    /// For a script that is to be cancelled.
    Status run(const QString& script, Progress& progress);
    /// Those of the script last run.
    QString notes() const { return m_notes.join(u'\n'); }
    /// Loads the text as a table of casuser.
    void put(const QString& name, const QByteArray& text);
    /// From casuser.
    TablePtr table(const QString& name) const;

private:
    QTemporaryDir m_folder;
    std::unique_ptr<Catalog> m_catalog;
    QStringList m_notes;
};

} // namespace casement::test

#define VERIFY_OK(result)                                                                                    \
    do {                                                                                                     \
        const auto checked = ::arrow::ToStatus(result);                                                      \
        QVERIFY2(checked.ok(), checked.message().c_str());                                                   \
    } while (false)

#define VERIFY_HAS(text, part) QCOMPARE(::casement::test::unlessItHas(text, part), "")
