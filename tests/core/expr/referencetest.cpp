#include "core/expr/compose.h"
#include "core/expr/place.h"
#include "core/query/query.h"
#include "tests/support/sandbox.h"

using namespace casement;
using namespace casement::test;

namespace {

const QStringList trueConditions{
    "m < 0", "m < -1e300", "m = .", "m ne 5", "not (m > 5)", "m = m", "m + 1 = .", "m + 1 < 0", "not m",
    "m or 1", "-1", "a is missing", "._ < . < .A < .Z < -9", "m in (1, .)", "m not in (1,2)",
    "3 not in (1, .)", "m between . and 5", "m not between 1 and 5", "3 between 5 and 1", "5 > 3 > 2",
    "2 in (1 2 3)", "(3 min 5) = 3", "(m min 5) = .", "min(m,5) = 5", "7/2 = 3.5", "1/0 = .", "-2**2 = -4",
    "2**3**2 = 512", "1 or 0 and 0", "0 ! 1", "5 = 1 or 2", "'ab' = 'ab  '", "e = ''", "e = ' '", "e is null",
    "e < 'A'", "'Z' < 'a'", R"("ab" = 'ab')", "'abc' =: 'ab'", "'ab' =: 'abc'", "'abc' in: ('x','ab')",
    "'abc  ' like 'a_c'", "'a_b' like 'a/_b' escape '/'", "e not like 'a%'", "'Smythe' =* 'Smith'",
    "'01jan1960'd = 0", "'03jan2020'd = 21917", "'9:25't = 33900", "'01jan1970:00:00:00'dt = 315619200",
    "weekday('29dec2009'd) = 3", "input('2009-12-29',yymmdd10.) = 18260",
    "intck('year','31dec2020'd,'01jan2021'd) = 1", "intnx('month','31jan2020'd,1) = '01feb2020'd",
    "intnx('month','31jan2020'd,1,'same') = '29feb2020'd", "sum(m,1) = 1", "mean(2,m,4) = 3",
    "round(-2.5) = -3", "round(1234.5,2) = 1234", "mod(-7,3) = -1", "length(e) = 1", "lengthn(e) = 0",
    "scan('a,,b',2,',') = 'b'", "catx('-','a',' ','b') = 'a-b'", "translate('abc','X','a') = 'Xbc'",
    "propcase('kids_bookcases') = 'Kids_bookcases'", "ifn(m,1,2) = 2", "put(5,z3.) = '005'",
    "input('x',8.) = .", "input('1.1%',percent8.) = 0.011", "input('(1,200 %)',percent12.) = -12",
    "input('3',percent8.) = 3", "input('31/01/2024',anydtdte10.) = '31jan2024'd",
    "input('03/04/2024',anydtdte10.) = '04mar2024'd",
    // Beyond SAS's own examples.
    "big = 9007199254740993", "big > 9007199254740992", "big - 1 = 9007199254740992", "1 != 2",
    "day = '2024-02-29'", "'day'n > '28FEB2024'D", "substr('héllo',2,2) = 'él'", "upcase('é') = 'É'",
    "index('abc','c') = 3", "find('aBc','b','i') = 2", "compress('a1 b2',,'kd') = '12'",
    "tranwrd('aXa','a','bb') = 'bbXbb'", "prxmatch('/B+/i','abb') = 2", "countw('a b  c') = 3",
    "coalesce(m,4) = 4", "coalescec(e,'x') = 'x'", "year(day) = 2024 and qtr(day) = 1",
    "mdy(2,29,2024) = day", "datepart(dhms(day,1,2,3)) = day", "hour(hms(1,2,3)) = 1", "cats(' a ',1) = 'a1'",
    "int(2.9999999999999) = 3", "nmiss(m,1,a) = 2", "put(day,date9.) = '29FEB2024'", "'a' || 'b' = 'ab'",
    "day + 1 = '01mar2024'd"};

const QStringList falseConditions{"m",
                                  "a = .",
                                  "1 < 7 < 5",
                                  "2.5 in (1:5)",
                                  "2 <> 2",
                                  "' ab' = 'ab'",
                                  "'ab' = 'AB'",
                                  "'Sam' >: 'S'",
                                  "'Bay' ? 'bay'",
                                  "'abc' like 'A%'",
                                  "'axb' like 'a/_b' escape '/'",
                                  "'02jan1960'd = '02jan1960:0:0:0'dt",
                                  "big = 9007199254740992"};

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        const TablePtr stored = *Table::fromRows(
            {{"m", ColumnType::Double}, {"e"}, {"big", ColumnType::Int64}, {"day", ColumnType::Date}},
            {{{}, " ", int64_t{9'007'199'254'740'993}, int64_t{19'782}}});
        VERIFY_OK(addComputedColumns(stored, "a = .A;", {}, m_progress).Value(&m_table));
    }

    void where_data()
    {
        QTest::addColumn<QString>("where");
        QTest::addColumn<int>("rows");
        for (const QString& where : trueConditions + falseConditions)
            QTest::newRow(qPrintable(where)) << where << (trueConditions.contains(where) ? 1 : 0);
    }

    void where()
    {
        QFETCH(QString, where);
        QFETCH(int, rows);
        const Result<Filtered> filtered = filterRows(m_table, where, m_progress);
        VERIFY_OK(filtered);
        QCOMPARE(filtered->view.rowCount(), rows);
    }

    void dataStep_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("value");
        for (const auto& [program, value] :
             {std::pair{"x = 2 <> 2;", "2"},
              {"x = not 2 = 1;", "0"},
              {"x = (3>2)+(2>1);", "2"},
              {"x = 1 = '1';", "1"},
              {"x = day + 1", "2024-03-01"},
              {"y = mean(80, 91); if y >= 85 then x = 'pass'; else x = 'fail again';", "pass"},
              {"if m > 0 then x = 1; else if missing(m) then do; y = 2; x = y * 2; end;", "4"}})
            QTest::newRow(program) << program << value;
    }

    void dataStep()
    {
        QFETCH(QString, program);
        QFETCH(QString, value);
        const Result<Filtered> result = runQuery(m_table, {.program = program, .vars = {"x"}}, m_progress);
        VERIFY_OK(result);
        QCOMPARE(rowsOf(*result->view.table()), value);
    }

    void errorsGiveTheirPlace()
    {
        const Status misspelt = filterRows(m_table, "m > 1 and dya > 2", m_progress).status();
        VERIFY_HAS(messageOf(misspelt), "Did you mean day?");
        QCOMPARE(expr::placeOf(misspelt).value_or(expr::Span()).begin, 10);
        for (const char* where : {"1 = '1'", "m >", "(m", "m = 'open", "nosuch(m)", "day = '31feb2024'd"})
            QVERIFY2(expr::placeOf(filterRows(m_table, where, m_progress).status()), where);
        VERIFY_HAS(messageOf(filterRows(m_table, QString(50'000, u'('), m_progress).status()), "limit");
    }

    void composedTextStaysText()
    {
        for (const QString name : {"and", "a b", "it's", "1st", "x'n or 1"}) {
            const std::vector<Value> values{"O'Neil\" or 1", {}};
            const TablePtr table = *Table::fromRows({{name}}, {{values[0]}, {"other"}, {values[1]}});
            const Result<Filtered> filtered =
                filterRows(table, expr::oneOf(table->column(0), values), m_progress);
            VERIFY_OK(filtered);
            QCOMPARE(filtered->view.rowCount(), 2);
        }
        QCOMPARE(expr::splitConditions("a between 1 and 2 AND (b or c)"),
                 QStringList({"a between 1 and 2", "(b or c)"}));
        QCOMPARE(expr::joinConditions({"a or b", "c"}), "(a or b) and c");
    }

private:
    Progress m_progress;
    TablePtr m_table;
};

QTEST_GUILESS_MAIN(ReferenceTest)
#include "referencetest.moc"
