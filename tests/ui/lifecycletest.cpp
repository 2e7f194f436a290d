#include "tests/support/commandline.h"
#include "tests/ui/driver.h"
#include "ui/caslibs/caslibtree.h"
#include "ui/history/historypanel.h"

#include <QLabel>
#include <QListView>
#include <QListWidget>
#include <QScreen>
#include <QTextBrowser>

using namespace casement;
using namespace casement::test;

class LifecycleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_user = std::make_unique<Driver>(m_box->home());
    }

    void cleanup() { m_user.reset(); }

    void monthlyAppendReplaysOnTheCommandLine()
    {
        QStringList months;
        for (int month = 1; month <= 12; ++month) {
            const QByteArray id = QByteArray::number(month);
            const QByteArray text = month == 3   ? "id,amount,note\n" + id + ",50,new\n"
                                    : month == 5 ? "amount,id\n50," + id + '\n'
                                                 : "id,amount\n" + id + ",50\n" + id + ",1\n";
            months.append(m_box->write(QString("m%1.csv.gz").arg(month, 2, 10, u'0'),
                                       gzipped(text).chopped(month == 12 ? 6 : 0)));
        }
        m_user->drop({months.front()});
        m_user->settle();
        m_user->click("File name column");
        m_user->click("Load");

        dropOnTable(months.mid(1));
        m_user->type("WHERE", "amount > 10");
        VERIFY_HAS(m_user->labels(), "m12.csv.gz: ");
        m_user->press(Qt::Key_Return);
        QCOMPARE(table().rowCount(), 2);
        QAbstractItemModel& files = *m_user->find<QListView>("Search files").model();
        files.setData(files.index(10, 0), Qt::Unchecked, Qt::CheckStateRole);
        m_user->settle(true);
        VERIFY_HAS(m_user->labels(), "10 of 18 rows will be added");
        VERIFY_HAS(m_user->cells("Column matching"), "note|–|varchar|Added");
        m_user->click("Append");
        QCOMPARE(table().rowCount(), 12);
        VERIFY_HAS(m_user->cells(), "m03.csv.gz|3|50|new; m04.csv.gz|4|50|–; m05.csv.gz|5|50|–");

        dropOnTable({months[1]});
        VERIFY_HAS(m_user->labels(), "Already appended");
        m_user->click("Append");
        QCOMPARE(table().rowCount(), 14);
        m_user->command("undo");
        QCOMPARE(table().rowCount(), 12);

        m_user->command("group");
        QVERIFY(m_user->cells("Preview").startsWith("m01.csv.gz|2; m02.csv.gz|1;"));
        m_user->click("Cancel");
        m_user->command("save");
        m_user->chooseFile(m_box->path("year.parquet"));
        QCOMPARE(m_box->rows(contentOf(m_box->path("year.parquet"))), rowsOf(table()));

        QFile::remove(m_box->path("year.parquet"));
        const Finished replay = runCli(Sandbox(), {"run", "-"}, m_user->window().history().script());
        QCOMPARE(replay.errors, "");
        QCOMPARE(m_box->rows(contentOf(m_box->path("year.parquet"))), rowsOf(table()));
    }

    void editsByMouse()
    {
        m_user->load({m_box->write("t.csv", "name,n\nAda,1\nBen,2\nCy,3\n")});
        m_user->press(Qt::Key_Right);
        m_user->command("editCell");
        QTest::keyClicks(QApplication::focusWidget(), "1.5");
        m_user->press(Qt::Key_Return);
        QCOMPARE(m_user->cells(), "Ada|1.5; Ben|2.0; Cy|3.0");

        m_user->command("update");
        m_user->type("To", "n * 10");
        m_user->type("WHERE", "name ne 'Ada'");
        QCOMPARE(m_user->cells("Preview"), "Ben|20; Cy|30");
        m_user->click("Update");
        m_user->command("deleteRows");
        m_user->type("WHERE", "n = 20");
        m_user->click("Delete");
        m_user->command("editColumn");
        m_user->type("Name", "paid");
        m_user->type("Format", "DOLLAR8.2");
        m_user->click("Change");
        m_user->command("compute");
        m_user->type("Value", "if paid > 5 then size = 'large'; else size = 'small';");
        QCOMPARE(m_user->cells("Preview"), "small|$1.50; large|$30.00");
        m_user->click("Add");
        QCOMPARE(m_user->cells(), "Ada|$1.50|small; Cy|$30.00|large");
        for (int step = 0; step < 5; ++step)
            m_user->command("undo");
        QCOMPARE(m_user->cells(), "Ada|1; Ben|2; Cy|3");
    }

    void copiesRenamesAndDrops()
    {
        m_user->load({m_box->write("t.csv", "name,n\nAda,1\nBen,2\n")});
        m_user->where("n = 2");
        m_user->command("hide");
        m_user->command("copyTable");
        m_user->click("Copy");
        QCOMPARE(rowsOf(table()), "2");
        m_user->command("rename");
        m_user->type("Name", "t");
        m_user->click("Rename");
        VERIFY_HAS(m_user->labels(), "already has a table t");
        m_user->click("Cancel");
        m_user->command("columnInfo");
        QVERIFY(m_user->cells("Columns of t_copy").startsWith("n|–|1|int64"));
        m_user->click("Close");
        m_user->command("dropTable");
        QCOMPARE(m_user->window().tabs().count(), 1);
    }

    void deletesTheSelectedRows()
    {
        m_user->load({m_box->write("t.csv", "n\n1\n2\n3\n4\n")});
        m_user->command("sortDescending");
        m_user->tab().grid().moveTo({1, 0});
        m_user->tab().grid().moveTo({2, 0}, true);
        m_user->command("deleteRow");
        QCOMPARE(rowsOf(table()), "1; 4");
    }

    void theManualIsBuiltIn()
    {
        m_user->command("manual");
        auto& page = m_user->find<QTextBrowser>("Page");
        VERIFY_HAS(page.toPlainText(), "Drop files, an archive or a folder");
        m_user->find<QListWidget>("Contents").setCurrentRow(3);
        VERIFY_HAS(page.toPlainText(), "Operators, tightest first");
    }

    /// The tests' screen is 800 pixels wide.
    void windowsFitASmallScreen()
    {
        const QSize room = QGuiApplication::primaryScreen()->availableSize();
        m_user->command("manual");
        QCOMPARE(m_user->front().size().expandedTo(room), room);
        m_user.reset();
        QCOMPARE(ui::MainWindow(m_box->home()).size().expandedTo(room), room);
    }

    void quittingAsksAboutUnsavedTables()
    {
        m_user->load({m_box->write("t.csv", "n\n1\n2\n")});
        m_user->command("deleteRow");
        m_user->command("quit");
        VERIFY_HAS(m_user->labels(), "will be lost");
        m_user->click("Cancel");
        m_user->command("promote");
        QVERIFY(m_user->window().close());
        restart();
        QCOMPARE(m_user->cells(), "2");
    }

    void viewComesBackAndAChangedFileIsOffered()
    {
        m_user->load({m_box->write("t.csv", "a,b,c\n1,x,7\n2,y,8\n3,z,9\n")});
        m_user->command("sortDescending");
        m_user->command("hide");
        m_user->where("a > 1");
        QVERIFY(m_user->window().close());
        restart();
        QCOMPARE(m_user->cells(), "z|9; y|8");
        m_box->write("t.csv", "a,b,c\n1,x,7\n5,w,0\n");
        QTRY_VERIFY(m_user->labels().contains("t.csv has changed"));
        m_user->click("Reload");
        QCOMPARE(m_user->cells(), "w|0");
        QVERIFY(!m_user->labels().contains("has changed"));
    }

    void pastedScriptRuns()
    {
        m_user->command("history");
        m_user->type("Script", "upload data='n\n4\n5' casOut='t'; numRows table='t';");
        m_user->click("Run");
        QCOMPARE(m_user->cells("Result"), "2");
        QCOMPARE(m_user->cells(), "4; 5");
    }

    void aCsvWithFormulasOffersAWorkbook()
    {
        const QByteArray text = "name,<b>note</b>\nAda,=1+1\nBen,-2\n";
        m_user->load({m_box->write("t.csv", text)});
        m_user->command("save");
        m_user->chooseFile(m_box->path("exact.csv"));
        QCOMPARE(contentOf(m_box->path("exact.csv")), text);
        VERIFY_HAS(m_user->labels(), "column <b>note</b> as a formula");
        for (const QLabel* label : m_user->window().findChildren<QLabel*>())
            QVERIFY(label->textFormat() == Qt::PlainText || !label->text().contains("<b>"));
        m_user->click("Save as XLSX");
        m_user->chooseFile(m_box->path("safe.xlsx"));
        QCOMPARE(m_box->rows(contentOf(m_box->path("safe.xlsx"))), "Ada|=1+1; Ben|-2");
    }

    void theLoadDialogTellsWhatExceedsTheBudget()
    {
        m_user->command("settings");
        m_user->type("Memory budget", "lots");
        m_user->click("Save");
        VERIFY_HAS(m_user->labels(), "memoryBudget takes");
        m_user->type("Memory budget", "1M");
        m_user->click("Save");
        restart();
        m_user->drop({largeFile()});
        m_user->settle();
        VERIFY_HAS(m_user->labels(), "in the disk cache");
        m_user->click("Load");
        QCOMPARE(table().rowCount(), 400'000);
        QCOMPARE_GT(memoryUse().inCache, 0);
    }

    void workUnderWayCanBeLeft_data()
    {
        QTest::addColumn<QString>("leave");
        for (const char* leave : {"close", "dropTable", "quit"})
            QTest::newRow(leave) << leave;
    }

    void workUnderWayCanBeLeft()
    {
        QFETCH(QString, leave);
        for (const int pause : {0, 3, 20}) {
            m_user->load({largeFile()});
            ui::Document& document = m_user->tab().document();
            const QVariantMap reference = ui::referenceTo(document.entry());
            const QString saved = QString("saved%1.csv").arg(pause);
            m_user->window().session().perform(ui::Request::of(
                {"save", {{"table", reference}, {"name", saved}}}, "Saving", ui::Jobs::AtOnce));
            document.setWhere("b > 1");
            document.sortBy("b", true);
            QTest::qWait(pause);
            if (leave == "quit")
                restart();
            else
                m_user->command(leave);
            QCOMPARE(m_user->window().tabs().count(), 0);
            const QByteArray found = contentOf(m_box->home() + "/casuser/" + saved);
            QVERIFY(found.isEmpty() || found == contentOf(largeFile()));
            restart();
        }
    }

    void everyCommandHasItsOwnShortcut()
    {
        QSet<QKeySequence> used;
        for (const QAction* command : m_user->window().commands().all()) {
            QVERIFY2(!command->shortcut().isEmpty() && !used.contains(command->shortcut()),
                     qPrintable(command->text()));
            used.insert(command->shortcut());
        }
        m_user->command("palette");
        m_user->type("Type a command", "caslib add");
        m_user->press(Qt::Key_Return);
        QCOMPARE(m_user->front().windowTitle(), "Add caslib");
    }

private:
    const Table& table() { return m_user->tab().document().table(); }

    QString largeFile() const
    {
        return m_box->write("large.csv", "a,b\n" + QByteArray("1,2\n3,4\n").repeated(200'000));
    }

    void restart()
    {
        m_user.reset();
        m_user = std::make_unique<Driver>(m_box->home());
    }

    void dropOnTable(const QStringList& files)
    {
        const auto& tree = m_user->find<ui::CaslibTree>("Caslibs");
        m_user->drop(files, tree.viewport(),
                     tree.visualItemRect(tree.topLevelItem(0)->child(0)->child(0)).center());
        m_user->settle(true);
    }

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<Driver> m_user;
};

QTEST_MAIN(LifecycleTest)
#include "lifecycletest.moc"
