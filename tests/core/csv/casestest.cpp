#include "core/formats/load.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace casement;
using namespace casement::test;

namespace {

QJsonValue asInAnswer(const Value& value, ColumnType type)
{
    if (isMissing(value))
        return QJsonValue::Null;
    if (type == ColumnType::Int64)
        return qint64{std::get<int64_t>(value)};
    if (type == ColumnType::Double)
        return std::get<double>(value);
    QString text = toQString(spell(value, type));
    if (!isTimestamp(type))
        return text;
    text[10] = u' ';
    const bool zoned = type == ColumnType::Instant;
    text.remove(u'Z');
    return (text.contains(u'.') ? text.leftJustified(26, u'0') : text) + (zoned ? "+00:00" : "");
}

QString kindOf(ColumnType type)
{
    return type == ColumnType::Int64 ? "int" : type == ColumnType::Varchar ? "text" : typeName(type);
}

} // namespace

/// Each file in data/cases has its right answer beside it.
class CasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void loadsAsAnswered_data()
    {
        QTest::addColumn<QString>("answerFile");
        for (const QFileInfo& answer : QDir(CASEMENT_SOURCE "/tests/data/cases").entryInfoList({"*.json"}))
            QTest::newRow(qPrintable(answer.completeBaseName())) << answer.filePath();
    }

    void loadsAsAnswered()
    {
        QFETCH(QString, answerFile);
        const QJsonObject answer = QJsonDocument::fromJson(contentOf(answerFile)).object();
        const Result<ImportOptions> options =
            ImportOptions::from(answer["options"].toObject().toVariantMap());
        Progress progress;
        const QString input = answerFile.chopped(5);
        const Result<Import> import =
            options.ok() ? loadFiles({input}, *options, progress) : options.status();
        if (answer.contains("error")) {
            QVERIFY(!import.ok());
            VERIFY_HAS(
                messageOf(import.status()).remove(QFileInfo(input).fileName()),
                QRegularExpression(answer["error"].toString(), QRegularExpression::CaseInsensitiveOption));
            return;
        }
        VERIFY_OK(import);
        const Table& table = *import->table;
        QJsonArray columns;
        for (const Column& column : table.columns())
            columns.append(QJsonArray{column.name, kindOf(column.type)});
        QCOMPARE(columns, answer["columns"].toArray());
        QCOMPARE(table.rowCount(), answer["rows"].toInteger());
        const QJsonObject rows = answer["at"].toObject();
        for (const QString& key : rows.keys()) {
            const int64_t row = key.toLongLong() + (key.startsWith(u'-') ? table.rowCount() : 0);
            QJsonArray cells;
            for (int column = 0; column < table.columnCount(); ++column)
                cells.append(asInAnswer(table.value(row, column), table.column(column).type));
            QCOMPARE(cells, rows[key].toArray());
        }
        if (answer["problems"].isBool())
            QCOMPARE(import->report->problemCount > 0, answer["problems"].toBool());
    }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "casestest.moc"
