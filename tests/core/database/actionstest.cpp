#include "core/expr/compose.h"
#include "tests/support/awkward.h"
#include "tests/support/servers.h"

using namespace casement;
using namespace casement::test;

namespace {

/// With numbers cut to ten digits, as sums depend on their order.
QString rounded(const QString& rows)
{
    QStringList cells = QString(rows).replace("; ", "|").split(u'|');
    for (QString& cell : cells) {
        bool isNumber = false;
        const double number = cell.toDouble(&isNumber);
        cell = isNumber && cell.contains(u'.')
                   ? QString::number(std::abs(number) < 1e-9 ? 0 : number, 'g', 10)
                   : cell;
    }
    return cells.join(u'|');
}

} // namespace

/// What holds for every kind of database.
class ActionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addEngines(); }

    void init()
    {
        QFETCH_GLOBAL(QString, engine);
        m_box = std::make_unique<Sandbox>();
        m_database = std::make_unique<TestDatabase>(*m_box, engine);
    }

    void everyTypeComesBack()
    {
        QRandomGenerator random(4);
        putTable(*m_box, "awkward", awkwardTable(random, 200));
        std::vector<std::vector<Value>> rows;
        for (int64_t id = 0; id < 20'000; ++id) {
            const auto real = std::bit_cast<double>(random.generate64());
            rows.push_back({id,
                            id == 0            ? INFINITY
                            : std::isnan(real) ? 0.0
                                               : real,
                            std::string{static_cast<char>(id), '\0', '\''}});
        }
        putTable(
            *m_box, "reals",
            *Table::fromRows(
                {{"id", ColumnType::Int64}, {"x", ColumnType::Double}, {"b", ColumnType::Varbinary}}, rows));
        for (const QString name : {"awkward", "reals"}) {
            QCOMPARE(run(QString("save table='%1' caslib='db'; loadTable caslib='db' path='%1' casOut='back';"
                                 "copyTable table={name='back' orderBy='id'} casOut={name='sorted' "
                                 "replace=true}; dropTable name='back';")
                             .arg(name)),
                     "");
            QCOMPARE(columnsOf(*m_box->table("sorted")), columnsOf(*m_box->table(name)));
            // SQLite has no negative zero.
            QCOMPARE(rowsOf(*m_box->table("sorted")).replace("|-0.0", "|0.0"),
                     rowsOf(*m_box->table(name)).replace("|-0.0", "|0.0"));
        }
        VERIFY_HAS(run("fileInfo caslib='db';"), "|awkward|");
    }

    void inPlaceAsInMemory()
    {
        QRandomGenerator random(5);
        putTable(*m_box, "here", awkwardTable(random, 400));
        QCOMPARE(run("save table='here' caslib='db'; loadTable caslib='db' path='HERE' inPlace=true "
                     "casOut='there';"),
                 "");
        for (const QString script :
             {"numRows table={name='%1' where='x > 0'};",
              "fetch table='%1' sortBy={'s' {name='d' order='descending'} 'id'} fetchVars='id' to=400;",
              "fetch table={name='%1' orderBy={'x' 'at' 'id'} vars={'id' 'tm'}} from=301 to=330;",
              "fetch table='%1' sortBy='id' fetchVars='id' to=9 maxRows=3;",
              "summary table={name='%1' where='-10 < x < 10 and -10 < i < 10'} inputs={'x' 'i' 'id'};",
              "summary table={name='%1' groupBy={'d' 'tm'}} inputs='id';",
              "summary table={name='%1' where='0'} inputs={'i' 'x'};",
              "summary table='%1' inputs='i' subSet={'min' 'max' 'n'};",
              "summary table={name='%1' where='i > 0'} inputs='i' subSet='sum';",
              "groupBy table={name='%1' where='t ne: \"a\"'} inputs='t';",
              "groupBy table='%1' aggregates={{statistic='sum' name='id'}};",
              "groupBy table='%1' inputs='e' aggregates={{statistic='count' name='s'}};",
              "groupBy table='%1' inputs='e' aggregates={{statistic='max' name='dt'}};",
              "crossTab table='%1' row='e' col='at' aggregate={statistic='mean' name='id'};",
              "freq table={name='%1' groupBy='tm'} inputs='d';", "distinct table='%1';",
              "distinct table={name='%1' groupBy='d'} inputs={'s' 'x'};",
              "numRows table={name='%1' computedVarsProgram='z = id * 2;' where='z > 500 and i = 1'};",
              "join leftTable={name='%1' where='id < 5' orderBy='id'} rightTable='here' keys='id';"}) {
            const QString expected = run(script.arg("here"));
            QVERIFY2(!expected.startsWith("error"), qPrintable(expected));
            QCOMPARE(rounded(run(script.arg("there"))), rounded(expected));
        }
        VERIFY_HAS(run("tableInfo name='there';"), "there|400|12|");
        for (const char* change :
             {"deleteRows table={name='there' where='1'};", "promote name='there';",
              "alterTable name='there' drop='x';", "update table='there' set={{var='i' value='1'}};"})
            VERIFY_HAS(run(change), "open in place");
    }

    void pagesDoNotOverlap()
    {
        m_box->put("t", "a,b\n" + QByteArray("1,x\n1,y\n2,x\n").repeated(10) + "0,z\n");
        QCOMPARE(
            run("save table='t' caslib='db'; loadTable caslib='db' path='t' inPlace=true casOut='there';"),
            "");
        QStringList pages;
        for (int from = 1; from <= 31; from += 8)
            pages.append(
                run(QString("fetch table='there' sortBy='a' from=%1 to=%2;").arg(from).arg(from + 7)));
        QCOMPARE(pages.join("; "), run("fetch table='there' sortBy='a' to=31;"));
        // Rows that are brought here have that order too.
        QCOMPARE(run("fetch table={name='there' where='soundex(b) ne \"?\"'} sortBy='a' to=31;"),
                 pages.join("; "));
    }

    void pagesFarIn()
    {
        QByteArray text = "a,b,id\n";
        for (int id = 0; id < 50'000; ++id)
            text += (id % 2 == 0 ? "," : QByteArray::number(id % 5) + ',') + (id % 3 == 0 ? "" : "x") + ',' +
                    QByteArray::number(id) + '\n';
        m_box->put("here", text);
        QCOMPARE(run("save table='here' caslib='db' name='t';"), "");
        // A view has nothing but its values to order its rows by.
        QCOMPARE(m_database->sql("CREATE VIEW @v AS SELECT * FROM @t"), "");
        QCOMPARE(run("loadTable caslib='db' path='v' inPlace=true casOut='there';"), "");
        for (const QString order :
             {"'a' 'b'", "{name='a' order='descending'} {name='b' order='descending'}", "'b' 'a'"}) {
            for (const int from : {22'000, 24'995, 41'000, 49'995}) {
                const QString script =
                    "fetch table='%1' sortBy={" + order + " 'id'} from=" + toQString(from) + u';';
                QCOMPARE(run(script.arg("there")), run(script.arg("here")));
            }
        }
    }

    void namesStayNames()
    {
        const QString name = QString("a ") + u'"' + "b`; drop table t --%1'\\";
        putTable(*m_box, "odd",
                 *Table::fromRows({{name}, {"select", ColumnType::Int64}, {"k0", ColumnType::Int64}},
                                  {{"x", int64_t{1}, int64_t{5}}, {"y", int64_t{2}, int64_t{5}}}));
        const QString quoted = expr::quoteText(name);
        QCOMPARE(run("save table='odd' caslib='db' name=" + quoted +
                     "; loadTable caslib='db' inPlace=true casOut='there' path=" + quoted + u';'),
                 "");
        QCOMPARE(run("fetch table={name='there' where=" +
                     expr::quoteText(expr::quoteName(name) + " > 'x' and select") + "} sortBy='k0';"),
                 "1|y|2|5");
        QCOMPARE(run("groupBy table='there' inputs=" + quoted + " aggregates={{statistic='sum' name='k0'}};"),
                 "x|5; y|5");
        VERIFY_HAS(run("loadTable caslib='db' path='nothing';"), "There is no table nothing");
    }

    void savingReplacesOnlyWhenAsked()
    {
        m_box->put("one", "a\n1\n");
        m_box->put("two", "b\nx\ny\n");
        QCOMPARE(run("save table='one' caslib='db' name='t';"), "");
        VERIFY_HAS(run("save table='two' caslib='db' name='T';"), "already has a table");
        QCOMPARE(run("save table='two' caslib='db' name='T' replace=true;"), "");
        QCOMPARE(m_database->sql("SELECT count(b) FROM @t"), "2");
        QCOMPARE(run("fileInfo caslib='db';"), "|||t||||");
    }

    void aCancelledSaveLeavesTheOldTable()
    {
        QFETCH_GLOBAL(QString, engine);
        m_box->put("one", "a\n1\n");
        m_box->put("many", "a,b\n" + QByteArray("1,some text\n").repeated(60'000));
        QCOMPARE(run("save table='one' caslib='db' name='t';"), "");
        for (int step = 1;; step += engine == "trino" ? step : 1) {
            Progress progress;
            progress.cancelAtCheck(step);
            const Status status =
                m_box->run("save table='many' caslib='db' name='t' replace=true;", progress);
            QCOMPARE(m_database->sql("SELECT count(*) FROM @t"), status.ok() ? "60000" : "1");
            QCOMPARE(run("fileInfo caslib='db';"), "|||t||||");
            if (status.ok())
                return;
            QVERIFY2(status.IsCancelled(), status.message().c_str());
        }
    }

    void appending()
    {
        m_box->put("source", "id,amount,note,extra\n1,5.5,a,x\n2,50.25,b,x\n3,500.125,c,x\n");
        QCOMPARE(m_database->sql(
                     "CREATE TABLE @target (id integer, amount double precision, note varchar(3), own date)"),
                 "");
        QCOMPARE(run("save table='source' caslib='db'; loadTable caslib='db' path='target' inPlace=true;"),
                 "");
        QCOMPARE(run("append source={caslib='db' path='source' where='amount > 10'} target='target';"), "");
        VERIFY_HAS(m_box->notes(), "2 rows were appended");
        VERIFY_HAS(m_box->notes(), "Left out, as the target lacks them: extra.");
        QCOMPARE(
            run("append source={caslib='db' path='source' where='soundex(note) = \"A\"'} target='target';"),
            "");
        m_box->write("more.csv", "ID,amount,own,note\n4,7,2024-01-31,\n");
        QCOMPARE(run("append source={caslib='in' path='more.csv'} target='target';"), "");
        const QString rows = "1|1|5.5|a|; 2|2|50.25|b|; 3|3|500.125|c|; 4|4|7.0||2024-01-31";
        QCOMPARE(run("fetch table='target' sortBy='id';"), rows);

        m_box->put("text", "id\nx\n");
        VERIFY_HAS(run("append source='text' target='target';"), "Column id");
        m_box->put("long", "amount\n1\n9007199254740993\n");
        VERIFY_HAS(run("append source='long' target='target';"), "would change some of the values");
        VERIFY_HAS(run("append source='source' target='target' addColumns=true;"), "Columns are not added");
        QCOMPARE(run("fetch table='target' sortBy='id';"), rows);
        QCOMPARE(run("fileInfo caslib='db';"), "|||source||||; |||target||||");

        QCOMPARE(run("append source={name='target' where='id = 4'} target='source'; numRows table='source';"),
                 "4");
        QCOMPARE(run("append source={caslib='in' path='more.csv'} target='target';"), "");
        VERIFY_HAS(m_box->notes(), "already had rows from more.csv");
    }

    void importOptionsApply()
    {
        m_box->put("t", "id,code\n1,7\n2,8\n3,9\n");
        QCOMPARE(run("save table='t' caslib='db'; loadTable caslib='db' path='t' casOut='u' where='id = "
                     "\"8\"' vars='id' "
                     "importOptions={vars={{name='id' rename='old'} {name='code' rename='id' "
                     "type='varchar'}}}; fetch table='u';"),
                 "1|8");
        QCOMPARE(
            run("loadTable caslib='db' path='t' casOut='v' importOptions={maxRows=2}; numRows table='v';"),
            "2");
        QCOMPARE(run("loadTable caslib='db' path='t' casOut='w' inPlace=true where='code > 8' vars='id'; "
                     "fetch table='w';"),
                 "1|3");
        VERIFY_HAS(run("loadTable caslib='db' path='t' casOut='x' vars='cod';"), "Did you mean code");
    }

private:
    QString run(const QString& script) { return m_box->run(script); }

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<TestDatabase> m_database;
};

QTEST_GUILESS_MAIN(ActionsTest)
#include "actionstest.moc"
