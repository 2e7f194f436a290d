#include "core/actions/script/printer.h"
#include "core/actions/script/reader.h"
#include "tests/support/sandbox.h"

using namespace casement;
using namespace casement::test;

class ScriptTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void snippetsRunUnchanged_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char* name, const QString& script, const QString& rows) {
            QTest::newRow(name) << script << rows;
        };
        add("letter case and comments", R"(PROC CAS; /* a; b */ * don't mind me;
            SESSION mysess;
            TABLE.LOADTABLE RESULT=r STATUS=s / PATH="k.csv" CASLIB='in' IMPORTOPTIONS="CSV" CASOUT={NAME="t" REPLACE="true" REPLICATION=0};
            action Fetch table.name="t" to=1; print r;
            RUN; QUIT;)",
            "1|Ada|14");
        add("casutil and print", R"(cas mysess sessopts=(timeout=90);
            caslib data type=path path="FOLDER" subdirs libref=mylib;
            proc casutil incaslib="data" outcaslib="data";
              load casdata="k.csv" casout="t" replace importOptions=(filetype="csv" getnames=true);
              load data=mylib.t(where=(name ne ')')) casout="u";
              list files; list tables; contents casdata="u";
            quit;
            title "Ben; only";
            proc print data=mylib.u(obs=5 keep=name age) noobs; var name; where age > 14; run;)",
            "Ben");
        add("an empty copy, promoted and filled", R"(libname mycas cas caslib=casuser;
            proc casutil; load incaslib=in casdata="k.csv" casout="t";
              load data=mycas.t(obs=0) casout="big" promote;
              load data=mycas.t casout="big" append;
              save casdata="big" casout="big.parquet" replace; droptable casdata="t" quiet;
            run;
            proc print data=casuser.big;)",
            "1|Ada|14; 2|Ben|15");
        add("datasource", R"(caslib d datasource=(srctype="path") path="FOLDER" global; caslib _all_ assign;
            loadTable path="k.csv" vars={"age"} where="name = 'Ben'"; fetch table="k";)",
            "1|15");
    }

    void snippetsRunUnchanged()
    {
        QFETCH(QString, script);
        QFETCH(QString, rows);
        Sandbox box;
        box.write("k.csv", "name,age\nAda,14\nBen,15\n");
        QCOMPARE(box.run(script.replace("FOLDER", box.path())), rows);
    }

    void faultsNameTheirLineAndCause()
    {
        Sandbox box;
        VERIFY_HAS(box.run("caslibInfo;\ndata a; set b; run;"),
                   "Line 2: A DATA step does not run here. Use table.copyTable");
        VERIFY_HAS(box.run("table.fetsh table='t';"), "Did you mean table.fetch?");
        VERIFY_HAS(box.run("fetch table={name='t' wher='1'};"), "Did you mean where?");
        VERIFY_HAS(box.run("fetch table={name='t';"), "Expected }");
        VERIFY_HAS(box.run("fetch table=" + QString(50'000, u'{')), "limit");
    }

    void printedActionsReadBack()
    {
        const QString awkward = "a \"b\" 'c'; /* d */ }\n";
        const QVariantMap options{{"delimiter", "\t"},
                                  {"getNames", false},
                                  {"maxRows", 5},
                                  {"members", QStringList{"a", "b\r"}},
                                  {"vars", QVariantList{QVariantMap{{"name", awkward}, {"type", "date"}}}}};
        const Action action{"table.loadTable",
                            {{"path", awkward},
                             {"importOptions", options},
                             {"vars", QStringList{"x", "y=1"}},
                             {"casOut", QVariantMap{{"name", "t"}}}}};
        const Action read = ScriptReader(printAction(action)).next().ValueOr(std::nullopt).value_or(Action());
        const Parameters& parameters = findActionType(action.name).ValueOrDie()->parameters;
        QCOMPARE(read.name, action.name);
        QCOMPARE(checkArguments(read.arguments, parameters).ValueOrDie(),
                 checkArguments(action.arguments, parameters).ValueOrDie());
    }
};

QTEST_GUILESS_MAIN(ScriptTest)
#include "scripttest.moc"
