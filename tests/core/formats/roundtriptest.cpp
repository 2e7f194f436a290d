#include "core/formats/load.h"
#include "core/formats/save.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>
#include <QStringEncoder>

#include <bit>
#include <cmath>

using namespace casement;
using namespace casement::test;

namespace {

template <typename List>
auto anyOf(QRandomGenerator& random, const List& list)
{
    return list[random.bounded(static_cast<int>(list.size()))];
}

Value randomValue(QRandomGenerator& random, ColumnType type)
{
    static const QStringList words{"north",     "Zürich", "a,b", "x;y",        "say \"hi\"", "two\nlines",
                                   "tab\there", "it's",   "a|b", "café crème", "=1+1",       " edge "};
    const auto below = [&](qint64 limit) { return int64_t{random.bounded(limit)}; };
    switch (type) {
    case ColumnType::Int64: return static_cast<int64_t>(random.generate64()) >> random.bounded(64);
    case ColumnType::Double: return std::ldexp(random.generateDouble() - 0.5, random.bounded(-60, 60));
    case ColumnType::Date: return below(60'000) - 20'000;
    case ColumnType::Time: return below(microsPerDay);
    case ColumnType::Varchar: return textValue(anyOf(random, words));
    default: return below(40'000 * microsPerDay) - 10'000 * microsPerDay;
    }
}

TablePtr randomTable(QRandomGenerator& random)
{
    std::vector<Column> columns;
    for (int count = random.bounded(2, 7); count > 0; --count)
        columns.push_back({"größe" + QString::number(count), static_cast<ColumnType>(random.bounded(7))});
    std::vector<std::vector<Value>> rows(random.bounded(12, 60));
    for (std::vector<Value>& row : rows) {
        for (const Column& column : columns)
            row.push_back(!row.empty() && random.bounded(6) == 0 ? Value()
                                                                 : randomValue(random, column.type));
    }
    return *Table::fromRows(columns, rows);
}

QString inRandomDialect(QRandomGenerator& random, const Table& table)
{
    const QChar delimiter = anyOf(random, QString(",;\t|"));
    const QString lineEnd = anyOf(random, QStringList{"\n", "\r\n", "\r"});
    const bool quoteAll = random.bounded(3) == 0;
    const bool decimalComma = delimiter == u';' && random.bounded(2) == 0;
    QStringList lines{table.columnNames().join(delimiter)};
    for (int64_t row = 0; row < table.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < table.columnCount(); ++column) {
            const ColumnType type = table.column(column).type;
            QString cell = toQString(spell(table.value(row, column), type));
            if (decimalComma && type == ColumnType::Double)
                cell.replace(u'.', u',');
            const bool needsQuotes = cell.contains(delimiter) || cell.contains(u'"') ||
                                     cell.contains(u'\n') || cell != cell.trimmed();
            cells.append(quoteAll || needsQuotes ? u'"' + cell.replace("\"", "\"\"") + u'"' : cell);
        }
        lines.append(cells.join(delimiter));
    }
    return lines.join(lineEnd) + (random.bounded(2) == 0 ? lineEnd : QString());
}

std::vector<SaveFormat> exactFormats()
{
    std::vector<SaveFormat> formats = saveFormats();
    std::erase_if(formats, [](const SaveFormat& format) {
        return QStringList{".xlsx", ".orc", ".xpt", ".dta", ".sav"}.contains(format.suffix);
    });
    return formats;
}

QByteArray inRandomContainer(QRandomGenerator& random, const QByteArray& bytes)
{
    const qsizetype cut = random.bounded(bytes.size());
    return anyOf(random,
                 QByteArrayList{bytes, gzipped(bytes), gzipped(bytes.first(cut)) + gzipped(bytes.mid(cut)),
                                zipped({{"a/b.dat", bytes}}), zipped({{"b.gz", gzipped(bytes)}})});
}

} // namespace

class RoundTripTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRowGroupSplitAmongThreadsComesBackWhole()
    {
        QByteArray text = "id,sparse,shop,note\n";
        for (int id = 0; id < 160'000; ++id) {
            const QByteArray number = QByteArray::number(id);
            text += number + ',' + (id % 3 == 0 ? number + ".5" : "") +
                    (id % 7 == 0   ? ",,"
                     : id % 2 == 0 ? ",east,"
                                   : ",west,") +
                    (id % 5 == 0 ? "" : "note " + number) + '\n';
        }
        Sandbox box;
        box.put("t", text);
        QCOMPARE(box.run("save table='t' caslib='in' name='t.parquet'; loadTable caslib='in' "
                         "path='t.parquet' importOptions={nThreads=3} casOut='back';"
                         "save table='back' caslib='in' name='back.csv';"),
                 "");
        QVERIFY(contentOf(box.path("back.csv")) == text);
    }

    void anyDialectEncodingAndContainer()
    {
        for (int seed = 0; seed < 400; ++seed) {
            QRandomGenerator random(seed);
            const TablePtr table = randomTable(random);
            const QString text = inRandomDialect(random, *table);
            const QString encoding =
                anyOf(random, QStringList{"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "ISO-8859-1"});
            const bool marked = encoding != "ISO-8859-1" && (encoding != "UTF-8" || random.bounded(2) == 0);
            QStringEncoder encoder(encoding,
                                   marked ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
            // A few accents do not tell one 8-bit encoding from another.
            const QVariantMap options =
                encoding == "ISO-8859-1" ? QVariantMap{{"encoding", encoding}} : QVariantMap();
            const Result<Import> import =
                m_box.load(inRandomContainer(random, encoder.encode(text)), options);
            const auto explain = qScopeGuard([&] {
                if (QTest::currentTestFailed())
                    qInfo().noquote() << "Seed" << seed << encoding << text.first(300);
            });
            VERIFY_OK(import);
            QCOMPARE(columnsOf(*import->table), columnsOf(*table));
            QCOMPARE(rowsOf(*import->table), rowsOf(*table));
            QCOMPARE(import->report->problemCount, 0);
        }
    }

    void everyExactSaveFormat()
    {
        for (int seed = 0; seed < 40; ++seed) {
            QRandomGenerator random(seed);
            const TablePtr table = randomTable(random);
            for (const SaveFormat& format : exactFormats()) {
                Progress progress;
                const QString path = m_box.path("saved" + format.suffix);
                VERIFY_OK(saveFile(*table, path, progress));
                const Result<Import> import = m_box.load(contentOf(path));
                VERIFY_OK(import);
                QCOMPARE(columnsOf(*import->table), columnsOf(*table));
                QCOMPARE(rowsOf(*import->table), rowsOf(*table));
            }
        }
    }

    void fractionsOfASecondComeBackOrAreRefused()
    {
        Sandbox box;
        QByteArray text = "at\n";
        for (int milliseconds = 100; milliseconds < 1000; ++milliseconds)
            text += "2024-01-31 10:00:00." + QByteArray::number(milliseconds) + '\n';
        box.put("t", text);
        box.put("fine", "at\n9999-12-31 23:59:59.999999\n");
        for (const QString suffix : {"sav", "dta", "xpt"}) {
            QCOMPARE(box.run(QString("save table='t' caslib='in' name='t.%1'; loadTable caslib='in' "
                                     "path='t.%1' casOut='%1';")
                                 .arg(suffix)),
                     "");
            QCOMPARE(rowsOf(*box.table(suffix)), rowsOf(*box.table("t")));
            VERIFY_HAS(box.run("save table='fine' caslib='in' name='fine." + suffix + "';"),
                       "Column at: This format would round");
        }
    }

    void labelsFormatsAndEmptyRowsComeBack()
    {
        const TablePtr table =
            *Table::fromRows({{"paid", ColumnType::Double, "Amount paid", "DOLLAR12.2"}, {"id"}},
                             {{1.5, "12"}, {{}, {}}, {2.0, "7"}});
        for (const SaveFormat& format : exactFormats()) {
            Progress progress;
            const QString path = m_box.path("saved" + format.suffix);
            VERIFY_OK(saveFile(*table, path, progress));
            const Result<Import> import = m_box.load(contentOf(path));
            VERIFY_OK(import);
            QCOMPARE(rowsOf(*import->table), "1.5|12; |; 2.0|7");
            if (format.suffix == ".parquet" || format.suffix == ".arrow")
                QVERIFY(import->table->columns() == table->columns());
        }
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(RoundTripTest)
#include "roundtriptest.moc"
