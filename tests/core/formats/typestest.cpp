#include "core/formats/load.h"
#include "core/formats/save.h"
#include "core/query/query.h"
#include "tests/support/sandbox.h"

#include <QRegularExpression>

using namespace casement;
using namespace casement::test;

namespace {

QByteArray fixture(const QString& name)
{
    return contentOf(CASEMENT_SOURCE "/tests/data/types/" + name);
}

} // namespace

/// The files in data/types hold made-up values, written by PyArrow, xlwt, XlsxWriter and pyreadstat.
class TypesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hiveTimestampsKeepEveryDigit()
    {
        QCOMPARE(m_box.rows(contentOf(CASEMENT_SOURCE "/tests/data/types/int96.parquet")),
                 "2024-02-29 09:30:00.250|2024-02-29 09:30:00.123456789|0001-01-01 00:00:00; ||; 1969-12-31 "
                 "23:59:59|1969-12-31 23:59:59.000000000|100000-01-01 00:00:00");
    }

    void arrowTypesStayExactAndSurviveASave()
    {
        const Result<Import> import = m_box.load(fixture("kinds.parquet"));
        VERIFY_OK(import);
        QCOMPARE(columnsOf(*import->table), "price:double huge:varchar open:varchar at:datetime fine:varchar "
                                            "tags:varchar point:varchar raw:varbinary count:varchar");
        QCOMPARE(rowsOf(*import->table).section("; ", 0, 0),
                 "0.1|12345678901234567890.12|true|2024-01-01 00:00:00Z|2024-01-01 "
                 "00:00:00.000000001|[\"a\", \"b\\\"\"]|{\"x\": 1, \"y\": null}|00ff|18446744073709551615");
        for (const QString suffix : {".parquet", ".arrow"}) {
            const Result<Import> again = saved(*import->table, suffix);
            VERIFY_OK(again);
            QVERIFY(again->table->columns() == import->table->columns());
            QCOMPARE(rowsOf(*again->table), rowsOf(*import->table));
        }
    }

    void skippingRowGroupsChangesNoResult()
    {
        m_box.put("all", fixture("groups.parquet"));
        for (const QString where : {"n > 250", "n = 101", "100 <= n < 102", "n between 205 and 199",
                                    "n in (1, 300)", "x < 0", "x = .", "word = 'b' and n > 198",
                                    "day >= '2022-11-01'", "n ne 5 and n < 7", "n < 2 or n > 299"})
            for (const QString name : {"groups.parquet", "groups.orc"})
                QCOMPARE(m_box.rows(fixture(name), {}, where),
                         m_box.run("fetch index=false to=300 table={name='all' where=\"" + where + "\"};"));
    }

    void rowGroupsAndColumnsThatAreNotNeededAreNotRead()
    {
        QByteArray bytes = fixture("groups.parquet");
        // In the first group of the column n.
        bytes[100] = static_cast<char>(~bytes[100]);
        VERIFY_HAS(m_box.rows(bytes), "damaged");
        QCOMPARE(m_box.rows(bytes, {}, "n = 300"), "300|150.0|2022-11-04|c");
        QCOMPARE(
            m_box.run("loadTable caslib='in' path='input' vars='word' casOut='some'; numRows table='some';"),
            "300");
    }

    void filesOfSeveralTypesFormOneTable()
    {
        const Result<Import> import =
            m_box.load(zipped({{"1.parquet", fixture("untyped.parquet")}, {"2.orc", fixture("groups.orc")}}),
                       {{"maxRows", 2}});
        VERIFY_OK(import);
        QCOMPARE(columnsOf(*import->table), "n:int64 word:varchar x:double day:date");
        QCOMPARE(rowsOf(*import->table), "|5||; 1|a|0.5|2022-01-09");
        VERIFY_HAS(import->report->problems.at(0).reason,
                   "word is varchar here and int64 in an earlier file");
    }

    void partitionedFoldersGiveColumns()
    {
        for (const QString folder :
             {"year=2023/city=New%20York", "year=2024/city=__HIVE_DEFAULT_PARTITION__"})
            m_box.write("lake/" + folder + "/part-0.parquet", fixture("groups.parquet"));
        m_box.write("lake/_SUCCESS", {});
        QCOMPARE(m_box.run("alterCaslib name='in' subdirs=true; loadTable caslib='in' path='lake' where='n = "
                           "1 and year > 2000' vars={'year' 'city'}; fetch table='lake' index=false;"),
                 "2023|New York; 2024|");
    }

    void workbooksAreTypedLikeText()
    {
        for (const QString name : {"ledger.xlsx", "ledger1904.xlsx", "ledger.xls"}) {
            const Result<Import> import = m_box.load(zipped({{name, fixture(name)}}));
            VERIFY_OK(import);
            QCOMPARE(columnsOf(*import->table),
                     "ref:varchar booked:date at:datetime amount:double paid:varchar memo:varchar");
            QCOMPARE(
                rowsOf(*import->table),
                "01|2024-02-27|2024-01-01 09:30:01|1.204|TRUE|Zoë, \"x\"\nnext; 02|2024-02-28|2024-01-01 "
                "09:30:02|2.408|FALSE|; 03|2024-02-29|2024-01-01 09:30:03|3.612|FALSE|" +
                    QString("日本").repeated(3000));
            QCOMPARE(import->report->problemCount, 2);
            QCOMPARE(m_box.rows(fixture(name), {{"sheet", "größe"}}), "7");
            QCOMPARE(m_box.rows(fixture(name), {{"range", "Ledger!E4:F5"}, {"locale", "de_DE"}}),
                     "1.204|TRUE");
            VERIFY_HAS(m_box.rows(fixture(name), {{"sheet", "Nope"}}), "Empty, Ledger, Größe");
        }
    }

    void spssUserMissingValuesBecomeSpecialOnes()
    {
        const Result<Import> import = m_box.load(fixture("survey.zsav"));
        VERIFY_OK(import);
        const Table& table = *import->table;
        QCOMPARE(rowsOf(table), "1.0; ; ; ");
        const auto labelOfRow = [&](int64_t row) {
            return table.column(0).valueLabels[toQString(spellMissing(table.missingCode(row, 0)))].toString();
        };
        QCOMPARE(labelOfRow(1), "refused (9)");
        QCOMPARE(labelOfRow(2), "90 to 99");
        QCOMPARE(table.missingCode(3, 0), plainMissing);
    }

    void stataPeriodsBecomeDates()
    {
        QCOMPARE(m_box.rows(fixture("periods.dta")),
                 "2024-03-01|1961-01-08|2006-11-19 22:56:40|1960-01-01 12:00:00");
    }

    void everySaveKeepsTheValues_data()
    {
        QTest::addColumn<QString>("suffix");
        for (const char* suffix : {".xlsx", ".orc", ".xpt", ".dta", ".sav", ".parquet", ".arrow"})
            QTest::newRow(suffix) << suffix;
    }

    void everySaveKeepsTheValues()
    {
        QFETCH(QString, suffix);
        const QByteArray text = "id,paid,day,clock,moment,note\n007,0.1,2024-02-29,09:30:00,1999-12-31 "
                                "23:59:59.250,=1+1 <é> _x0041_\n008,,,,," +
                                QByteArray(3000, 'z') +
                                "\n009,-1.7976e70,1900-03-01,00:00:01,2024-01-01 00:00:00,\n";
        const TablePtr table = m_box.load(text)->table;
        const Result<Import> again = saved(*table, suffix);
        VERIFY_OK(again);
        QCOMPARE(columnsOf(*again->table),
                 columnsOf(*table).replace("clock:time", suffix == ".orc" ? "clock:varchar" : "clock:time"));
        QCOMPARE(rowsOf(*again->table), rowsOf(*table));
    }

    void labelsAndSpecialMissingValuesAreSaved()
    {
        Progress progress;
        const TablePtr plain = *Table::fromRows({{"id", ColumnType::Double}}, {{1.0}, {2.0}});
        const TablePtr computed =
            *addComputedColumns(plain, "if id = 1 then sex = 1.0; else sex = .R;", {}, progress);
        const Table table({{"1st id", ColumnType::Double},
                           {"sex", ColumnType::Double, "Sex at birth", "8.1", {{"1", "female"}}}},
                          computed->batches());
        for (const QString suffix : {".xpt", ".dta", ".sav", ".parquet", ".arrow"}) {
            const Result<Import> again = saved(table, suffix);
            VERIFY_OK(again);
            const Column& sex = again->table->column(1);
            QCOMPARE(sex.label, "Sex at birth");
            QCOMPARE(sex.format, "8.1");
            QCOMPARE(sex.valueLabels["1"].toString(), suffix == ".xpt" ? "" : "female");
            QCOMPARE(spellMissing(again->table->missingCode(1, 1)), suffix == ".sav" ? "." : ".R");
            QVERIFY(again->table->column(0).name == "1st id" || again->table->column(0).label == "1st id");
        }
    }

    void savesThatWouldLoseValuesAreRefused()
    {
        const TablePtr big = m_box.load("n\n9007199254740993\n")->table;
        VERIFY_HAS(messageOf(saved(*big, ".dta").status()), "round");
        QCOMPARE(rowsOf(*saved(*big, ".xlsx").ValueOrDie().table), "9007199254740993");
        VERIFY_HAS(
            messageOf(
                saved(*m_box.load("n\n" + QByteArray("1\n").repeated(1 << 20))->table, ".xlsx").status()),
            "1,048,575");
    }

    void mediaFilesAreRows()
    {
        const QByteArray zip = zipped({{"a/one.PNG", "\x89PNG-"},
                                       {"table.csv", "a,b\n1,2\n"},
                                       {"packed.gz", gzipped("x")},
                                       {"song.mp3", "ID3"}});
        const auto load = [&](const QVariantMap& options) {
            return m_box.rows(zip, options).replace(QRegularExpression(R"(\|\d{4}-[^|;]*)"), "");
        };
        QCOMPARE(load({{"fileType", "IMAGE"}}), "a/one.PNG|one.PNG|png|5|89504e472d");
        QCOMPARE(load({{"fileType", "document"}, {"contents", false}}), "table.csv|table.csv|csv|8");
        QCOMPARE(load({{"fileType", "any"}, {"fileExtList", "*.mp3"}}), "song.mp3|song.mp3|mp3|3|494433");
        VERIFY_HAS(load({{"fileType", "any"}}), gzipped("x").toHex());

        Sandbox box;
        box.write("note.txt", "hello");
        box.write("deeper/other.txt", "hidden");
        QCOMPARE(
            box.run(
                "loadTable caslib='in' path='' importOptions='DOCUMENT' casOut={name='docs' promote=true};"),
            "");
        box.restart();
        QCOMPARE(
            box.run(
                "fetch table={name='docs' where=\"content contains 'ell'\" vars={'fileName' 'content'}};"),
            "1|note.txt|68656c6c6f");
    }

    void sashdatSaysWhatToExport()
    {
        VERIFY_HAS(m_box.run("loadTable caslib='in' path='" + m_box.write("t.sashdat", "anything") + "';"),
                   "Parquet");
    }

    void cutFilesAreRefused()
    {
        const TablePtr table = m_box.load(fixture("groups.parquet"))->table;
        QByteArrayList files{fixture("ledger.xls"), fixture("survey.zsav")};
        for (const QString suffix : {".xlsx", ".orc", ".xpt", ".dta", ".sav", ".parquet", ".arrow"}) {
            VERIFY_OK(saved(*table, suffix));
            files.append(contentOf(m_box.path("saved" + suffix)));
        }
        for (const QByteArray& bytes : std::as_const(files)) {
            for (const int percent : {31, 63, 94})
                VERIFY_HAS(m_box.rows(bytes.first(bytes.size() * percent / 100 - 1)), "input: ");
        }
    }

private:
    Result<Import> saved(const Table& table, const QString& suffix)
    {
        Progress progress;
        ARROW_RETURN_NOT_OK(saveFile(table, m_box.path("saved" + suffix), progress));
        return loadFiles({m_box.path("saved" + suffix)}, *ImportOptions::from({}), progress);
    }

    Sandbox m_box;
};

QTEST_GUILESS_MAIN(TypesTest)
#include "typestest.moc"
