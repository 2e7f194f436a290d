#include "core/base/limits.h"
#include "tests/support/sandbox.h"

using namespace casement;
using namespace casement::test;

class OptionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void overrides_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QVariantMap>("options");
        QTest::addColumn<QString>("rows");
        const auto add = [](const QByteArray& text, const QString& option, const QVariant& value,
                            const QString& rows) {
            QTest::newRow(qPrintable(option)) << text << QVariantMap{{option, value}} << rows;
        };
        add("a,b\n1,2\n", "getNames", false, "a|b; 1|2");
        add("a,b::c\nx,y::3\n", "delimiter", "::", "x,y|3");
        add("a,b\n\"1\",2\n", "quote", "none", "\"1\"|2");
        add("a,b\n\"x\\\"y\",2\n", "escape", "\\", "x\"y|2");
        add("a\n\xe9\n", "encoding", "windows-1251", "й");
        add("a;b\n1,204;x\n", "locale", "de_DE", "1.204|x");
        add("a\n01/02/2024\n", "dateOrder", "DMY", "2024-02-01");
        add("a,b\n-999,x\n5,y\n", "missingValues", "-999", "|x; 5|y");
        add("x,y\na,b\n1,2\n", "skipRows", 1, "1|2");
        add("a\n1\n2\n3\n", "maxRows", 2, "1; 2");
        add("a\nx\ny\n", "addRowId", true, "1|x; 2|y");
        add("a,b\n x ,y\n", "stripBlanks", false, " x |y");
        add("a,b\n1.50, NA\n", "allText", true, "1.50| NA");
        add("a,b\n007,2\n", "vars",
            QVariantList{QVariantMap{{"name", "a"}, {"type", "int64"}},
                         QVariantMap{{"name", "b"}, {"drop", true}}},
            "7");
    }

    void overrides()
    {
        QFETCH(QByteArray, text);
        QFETCH(QVariantMap, options);
        QFETCH(QString, rows);
        QCOMPARE(m_box.rows(text, options), rows);
    }

    void misspeltOptionGetsTheNearest()
    {
        VERIFY_HAS(m_box.rows("a\n1\n", {{"delimeter", ","}}), "Did you mean delimiter?");
    }

    void cellThatDoesNotFitAChosenTypeIsAProblem()
    {
        const Result<Import> import =
            m_box.load("n\n1\nabout 3\n", {{"vars", QVariantMap{{"name", "n"}, {"type", "int64"}}}});
        VERIFY_OK(import);
        QCOMPARE(rowsOf(*import->table), "1; ");
        QCOMPARE(import->report->problems.size(), 1U);
        QCOMPARE(import->report->problems[0].line, 3);
        VERIFY_HAS(import->report->problems[0].text, "about 3");
    }

    void headerWithAnotherDelimiterGivesTheNames()
    {
        const QByteArray text =
            "id;day;paid\n1,2024-01-31,2.5\n2,2024-02-01,3.5\n3,2024-02-02,4.5\n4,2024-02-03,5.5\n";
        const Result<Import> import = m_box.load(text);
        VERIFY_OK(import);
        QCOMPARE(columnsOf(*import->table), "id:int64 day:date paid:double");
        QCOMPARE(import->report->problemCount, 1);
    }

    void aTotalRowIsPointedOut()
    {
        const Result<Import> import = m_box.load("shop,n\nA,1\nB,2\nTotal,3\n");
        VERIFY_OK(import);
        QCOMPARE(import->report->problemCount, 1);
        QCOMPARE(import->report->problems[0].row, 2);
    }

    void decimalCommasBetweenCommasAreAProblemWhereTheyDecide()
    {
        const Sandbox box;
        const QByteArray text = "a,b\n\"1,5\",1.204\n";
        VERIFY_HAS(box.load(text)->report->problems.at(0).reason, "Column b reads both ways");
        QCOMPARE(box.load(text, {{"locale", "de_DE"}})->report->problemCount, 0);
        QCOMPARE(box.load("a;b\n1,5;1.204\n")->report->problemCount, 0);
    }

    void manyProblemsAreCountedButNotAllKept()
    {
        const QByteArray text =
            "a,b,c\n" + QByteArray("1,2,3\n").repeated(60'000) + QByteArray("1,2\n").repeated(50'000);
        const Result<Import> import = m_box.load(text);
        VERIFY_OK(import);
        QCOMPARE(import->table->rowCount(), 110'000);
        QCOMPARE(import->report->problemCount, 50'000);
        QCOMPARE(import->report->problems.size(), limits::listedProblems);
        VERIFY_HAS(m_box.rows(text, {{"maxErrs", 10}}), "maxErrs allows 10");
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(OptionsTest)
#include "optionstest.moc"
