#include "tests/support/sandbox.h"
#include "tests/ui/driver.h"
#include "ui/grid/pageview.h"
#include "ui/viewer/problemspanel.h"
#include "ui/widgets/checklist.h"

#include <QBuffer>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QListView>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTreeView>

using namespace casement;
using namespace casement::test;

class LoadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_user = std::make_unique<Driver>(m_box->home());
        m_zip = m_box->write("pair.zip", zipped({{"a.csv", "id;paid\n007;1,5\n"},
                                                 {"deep/b.txt", "PAID,id\n20,008\n"},
                                                 {"README.md", "Hello."}}));
    }

    void cleanup() { m_user.reset(); }

    void dropEnterTable()
    {
        m_user->drop({m_zip});
        m_user->settle();
        QCOMPARE(m_user->cells("Preview"), "007|1.5; 008|20.0");
        QCOMPARE(m_user->find<QComboBox>("Delimiter").lineEdit()->placeholderText(), "semicolon (detected)");
        m_user->press(Qt::Key_Return);
        QCOMPARE(m_user->cells(), "007|1.5; 008|20.0");
        VERIFY_HAS(m_user->labels(), "2 rows");
    }

    void membersAreTickedAndCanBeTablesOfTheirOwn()
    {
        m_user->drop({m_zip});
        m_user->settle();
        QCOMPARE(m_user->find<ui::CheckList>("Search files").checkedTexts(),
                 QStringList({"a.csv", "deep/b.txt"}));
        m_user->click("A table for each");
        m_user->click("Load");
        QCOMPARE(m_user->window().tabs().count(), 2);
        QCOMPARE(m_user->tab().document().entry().name, "b");
        QCOMPARE(m_user->cells(), "20|008");
    }

    void headerMenuSetsAType()
    {
        m_user->drop({m_zip});
        m_user->settle();
        QTest::mouseClick(m_user->find<ui::Grid>("Preview").page().horizontalHeader()->viewport(),
                          Qt::LeftButton, {}, {20, 10});
        auto* menu = m_user->front().findChild<QMenu*>();
        menu->actions()[1 + typeNames().indexOf("int64")]->trigger();
        menu->close();
        m_user->settle(true);
        m_user->type("WHERE", "id > 7");
        m_user->click("Load");
        QCOMPARE(m_user->cells(), "8|20");
    }

    void damagedFileLeavesNoTable()
    {
        m_user->load(
            {m_box->write("cut.csv.gz", gzipped(QByteArray("a,b\n1,2\n").repeated(9000)).chopped(12))});
        VERIFY_HAS(m_user->labels(), "cut.csv.gz: ");
        QVERIFY(m_user->window().session().state().tables.isEmpty());
    }

    void brokenVendorFile()
    {
        QByteArray text = "Invoices for March\ninvoice,total,total,day\n";
        for (int row = 1; row <= 500; ++row)
            text += "INV" + QByteArray::number(row) + (row == 300 ? ",5\n" : ",5,6,01/02/2024\n");
        m_user->drop({m_box->write("vendor.csv", text)});
        m_user->settle();
        m_user->click("File name column");
        m_user->click("Load");
        VERIFY_HAS(m_user->labels(), "problems were found");

        m_user->click("Reload with options");
        m_user->type("Date order", "DMY");
        m_user->click("Load");
        QCOMPARE(m_user->window().tabs().count(), 1);
        QVERIFY(m_user->cells().startsWith("vendor.csv|INV1|5|6|2024-02-01;"));

        m_user->command("problems");
        VERIFY_HAS(m_user->labels(), "501 rows read = 500 loaded + 0 filtered out + 1 set aside");
        m_user->press(Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(m_user->tab().grid().currentCell().row, 299);
        m_user->click("Save problems");
        m_user->chooseFile(m_box->path("problems.csv"));
        VERIFY_HAS(contentOf(m_box->path("problems.csv")), "INV300,5");
    }

    void browserOpensArchivesLikeFolders()
    {
        m_user->command("addCaslib");
        m_user->type("Folder", m_box->path());
        m_user->click("Add");
        QCOMPARE(m_user->window().session().state().active, "in");
        auto& files = m_user->find<QTreeView>("Files");
        files.setFocus();
        for (const int row : {0, 1}) {
            files.setCurrentIndex(files.model()->index(row, 0));
            m_user->press(Qt::Key_Return);
        }
        m_user->press(Qt::Key_Return);
        QCOMPARE(m_user->cells(), "007|1.5");
    }

    void pastedTextBecomesATable()
    {
        QApplication::clipboard()->setText("a\tb\n1\t<b>x</b>\n");
        m_user->command("paste");
        m_user->click("Make table");
        QCOMPARE(m_user->cells(), "1|<b>x</b>");
    }

    void workbookOffersItsSheets()
    {
        m_user->drop({CASEMENT_SOURCE "/tests/data/types/ledger.xlsx"});
        m_user->settle();
        m_user->choose("Sheet", "Größe");
        m_user->click("Load");
        QCOMPARE(m_user->cells(), "7");
    }

    void valueLabelsSwitch()
    {
        m_user->load({CASEMENT_SOURCE "/tests/data/types/survey.zsav"});
        QCOMPARE(m_user->cells(), "calm; refused (9); 90 to 99; .");
        m_user->command("valueLabels");
        QCOMPARE(m_user->cells(), "1.00; .B; .A; .");
    }

    void imagesShowAndAreSaved()
    {
        QImage image(300, 200, QImage::Format_RGB32);
        image.fill(Qt::red);
        QBuffer png;
        image.save(&png, "PNG");
        m_box->write("photos/red.png", png.data());
        m_user->drop({m_box->path("photos")});
        m_user->settle();
        VERIFY_HAS(m_user->labels(), "set fileType");
        m_user->type("File type", "image");
        m_user->press(Qt::Key_Return);
        m_user->press(Qt::Key_End);
        const ui::PageModel& page = m_user->tab().grid().model();
        QTRY_VERIFY(!page.index(0, page.columnCount() - 1).data(Qt::DecorationRole).value<QImage>().isNull());
        m_user->command("record");
        QVERIFY(m_user->find<QLabel>("Image").pixmap().width() > 100);
        m_user->click("Save as");
        m_user->chooseFile(m_box->path("copy.png"));
        QCOMPARE(contentOf(m_box->path("copy.png")), png.data());
    }

    void samplesLoad()
    {
        m_user->click("orders");
        m_user->press(Qt::Key_Return);
        QCOMPARE(m_user->tab().document().table().rowCount(), 5000);
    }

private:
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<Driver> m_user;
    QString m_zip;
};

QTEST_MAIN(LoadTest)
#include "loadtest.moc"
