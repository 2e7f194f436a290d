#include "tests/support/sandbox.h"
#include "tests/ui/driver.h"
#include "ui/charts/chartdialog.h"
#include "ui/columns/columnpanel.h"
#include "ui/filter/wherebox.h"
#include "ui/grid/pageview.h"

#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>
#include <QTabWidget>

using namespace casement;
using namespace casement::test;

class ExplorerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_user = std::make_unique<Driver>(m_box->home());
        m_user->load({m_box->write("t.csv", "shop,kind,n\nb,u,1\na,u,2\nb,v,3\n=A1,u,\n")});
    }

    void cleanup() { m_user.reset(); }

    void headersSortBySeveralColumns()
    {
        const QHeaderView& header = *grid().page().horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionPosition(1) + 20, 10});
        m_user->press(Qt::Key_Right);
        m_user->command("thenDescending");
        QCOMPARE(m_user->cells(), "a|u|2; b|u|1; =A1|u|.; b|v|3");
        QCOMPARE(grid().model().headerData(0, Qt::Vertical, Qt::DisplayRole), "2");
        QCOMPARE(grid().model().headerData(2, Qt::Horizontal, ui::PageModel::SortRole), "↓2");
    }

    void columnsArePinnedMovedHiddenAndFound()
    {
        m_user->press(Qt::Key_End);
        m_user->command("pin");
        m_user->press(Qt::Key_End);
        m_user->command("moveLeft");
        QVERIFY(m_user->cells().startsWith("1|u|b;"));
        m_user->command("hideFound");
        m_user->type("Search columns", "SHO");
        m_user->command("showFound");
        m_user->command("sortAscending");
        m_user->command("export");
        m_user->chooseFile(m_box->path("view.csv"));
        QCOMPARE(contentOf(m_box->path("view.csv")), "shop\n=A1\na\nb\nb\n");
    }

    void whereErrorIsMarkedAndTheOldViewStays()
    {
        m_user->where("n < 3 and kind = 'u'");
        VERIFY_HAS(m_user->labels(), "where n is missing");
        m_user->where("n < 3 and knid = 'u'");
        QCOMPARE(m_user->find<ui::WhereBox>("WHERE").markedText(), "knid");
        QCOMPARE(grid().view().rowCount(), 3);
        m_user->click("n < 3");
        QCOMPARE(m_user->find<ui::WhereBox>("WHERE").text(), "kind = 'u'");
    }

    void whereBoxCompletesNames()
    {
        auto& box = m_user->find<ui::WhereBox>("WHERE");
        box.setFocus();
        QTest::keyClicks(&box, "ki\t");
        QCOMPARE(box.text(), "kind");
    }

    void onlyTheNewestFilterIsShown()
    {
        QStringList shown;
        connect(&document(), &ui::Document::viewChanged, this, [&] { shown.append(document().where()); });
        document().setWhere("n = 1");
        QThread::msleep(20);
        document().setWhere("n = 2");
        m_user->settle();
        QCOMPARE(shown, QStringList{"n = 2"});
    }

    void builderAddsToTheWhere()
    {
        m_user->command("filter");
        m_user->type("Search values", "b");
        m_user->click("All");
        m_user->click("Filter");
        m_user->command("filter");
        m_user->choose("Column", "n");
        m_user->front().findChild<QTabWidget*>()->setCurrentIndex(1);
        m_user->type("Pasted values", "2\n3\n");
        m_user->click("Filter");
        QCOMPARE(document().where(), "shop = 'b' and n in (2, 3)");
        QCOMPARE(m_user->cells(), "b|v|3");
    }

    void builderRangesLeaveOutMissingValues()
    {
        m_user->press(Qt::Key_End);
        m_user->command("filter");
        m_user->front().findChild<QTabWidget*>()->setCurrentIndex(2);
        m_user->type("To", "2");
        m_user->click("Filter");
        QCOMPARE(m_user->cells(), "b|u|1; a|u|2");
    }

    void draggingOnAHistogramFilters()
    {
        ui::ColumnList& list = m_user->tab().columnPanel().list();
        const QModelIndex n = list.columns().index(2);
        QTRY_VERIFY(list.columns().profileAt(n));
        QCOMPARE(list.columns().profileAt(n)->missing, 1);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(n).center());
        m_user->settle();
        const QRect card = list.cardIn(list.visualRect(n));
        QTest::mousePress(list.viewport(), Qt::LeftButton, {}, {card.center().x(), card.top() + 20});
        QTest::mouseRelease(list.viewport(), Qt::LeftButton, {}, {card.right(), card.top() + 20});
        m_user->settle();
        QCOMPARE(m_user->cells(), "a|u|2; b|v|3");
        QTRY_VERIFY(list.columns().profileAt(n));
        QCOMPARE(list.columns().profileAt(n)->missing, 0);
    }

    void selectionIsSummedAndCopiedAsText()
    {
        m_user->command("selectAll");
        QCOMPARE(m_user->find<QLabel>("Selection").text(), "Sum 6  ·  Mean 2  ·  Count 11");
        m_user->command("copyWithHeader");
        QCOMPARE(QApplication::clipboard()->text(), "shop\tkind\tn\nb\tu\t1\na\tu\t2\nb\tv\t3\n'=A1\tu\t");
    }

    void findAndRecordView()
    {
        m_user->command("record");
        m_user->command("find");
        m_user->type("Find in all cells", "V");
        m_user->press(Qt::Key_Return);
        QVERIFY((grid().currentCell() == Cell{2, 1}));
        QCOMPARE(m_user->cells("Record"), "shop|b; kind|v; n|3");
    }

    void crossTabOpensTheRowsBehindACell()
    {
        m_user->command("group");
        m_user->choose("Across", "kind");
        QCOMPARE(m_user->cells("Preview"), "=A1|1|0; a|1|0; b|1|1");
        auto& result = m_user->find<ui::Grid>("Preview");
        result.moveTo({2, 2});
        result.activate();
        m_user->click("Keep as table");
        QCOMPARE(document().table().columnNames(), QStringList({"shop", "u", "v"}));
        m_user->command("previousTab");
        QCOMPARE(m_user->cells(), "b|v|3");
    }

    void joinShowsMatchesFirst()
    {
        m_user->load({m_box->write("towns.csv", "town,SHOP\nBath,b\nCork,c\n")});
        m_user->command("join");
        QCOMPARE(m_user->cells("Preview"), "towns|1|1|0|0; t|2|2|0|1");
        m_user->click("Join");
        QCOMPARE(m_user->cells(), "Bath|b|u|1; Bath|b|v|3; Cork|c|–|.");
    }

    void chartsFollowTheFilterAndAreSaved()
    {
        m_user->command("chart");
        auto& chart = static_cast<ui::ChartDialog&>(m_user->front());
        QCOMPARE(chart.plot()->ys.size(), 3U);
        document().setWhere("shop = 'b'");
        m_user->settle();
        QVERIFY(chart.plot()->ys == std::vector{2.0});
        m_user->choose("Across", "n");
        m_user->choose("Up", "n");
        for (const QString kind : {"Histogram", "Line", "Scatter"}) {
            m_user->choose("Kind", kind);
            for (const QString suffix : {".png", ".svg"}) {
                chart.saveTo(m_box->path(kind + suffix));
                m_user->settle();
            }
            QVERIFY(!QImage(m_box->path(kind + ".png")).isNull());
            VERIFY_HAS(contentOf(m_box->path(kind + ".svg")), "</svg>");
        }
    }

    void gridReachesRowsBeyondThirtyTwoBits()
    {
        constexpr int64_t batchRows = 1'000'000;
        const BatchPtr batch = std::make_shared<Batch>(
            batchRows, std::vector{*repeatedChunk(ColumnType::Int64, int64_t{7}, batchRows)});
        ui::Grid huge("Huge");
        huge.setTable(Table::make({{"n", ColumnType::Int64}}, std::vector(5000, batch)));
        huge.show();
        const auto lastShown = [&] {
            return huge.model().headerData(huge.model().rowCount() - 1, Qt::Vertical, Qt::DisplayRole);
        };
        QTest::keyClick(&huge.page(), Qt::Key_End, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(lastShown(), "5,000,000,000");
        QCOMPARE(huge.selection().cellCount(), 5'000'000'000);
        for (QScrollBar* bar : huge.findChildren<QScrollBar*>(Qt::FindDirectChildrenOnly)) {
            bar->setValue(0);
            bar->setValue(bar->maximum());
        }
        QCOMPARE(lastShown(), "5,000,000,000");
    }

    void goToRowLiftsAFilterThatHidesIt()
    {
        m_user->where("n = 1");
        m_user->command("goTo");
        m_user->press(Qt::Key_3);
        m_user->press(Qt::Key_Return);
        QCOMPARE(grid().view().sourceRow(grid().currentCell().row), 2);
    }

private:
    ui::Grid& grid() { return m_user->tab().grid(); }
    ui::Document& document() { return m_user->tab().document(); }

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<Driver> m_user;
};

QTEST_MAIN(ExplorerTest)
#include "explorertest.moc"
