#include "core/query/plot.h"
#include "core/query/profile.h"
#include "core/query/search.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

using namespace casement;
using namespace casement::test;

class AnalysisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        m_box.put("t", "shop,kind,n,x\nb,u,1,2.5\na,u,2,4\nb,v,3,4\na,u,4,\n,v,5,7.25\nb,u,6,19\n");
        m_box.put("shops", "shop,town\na,Ayr\nc,Cork\nb,Bath\nb,Bonn\n");
    }

    void summaryEqualsValuesWorkedOutWithSciPy()
    {
        const QStringList found = m_box.run("summary table='t' inputs='x';").split(u'|');
        const std::array expected{2.5,
                                  19.0,
                                  5.0,
                                  1.0,
                                  7.35,
                                  36.75,
                                  6.739807118901846,
                                  3.014133374620307,
                                  45.425,
                                  451.8125,
                                  181.7,
                                  91.6980560394809,
                                  2.438511866093479,
                                  0.0713227870155648,
                                  1.894312648118711,
                                  3.646741288551924};
        QCOMPARE(found.size(), std::ssize(expected) + 1);
        for (qsizetype index = 0; index < std::ssize(expected); ++index)
            QCOMPARE(found[index + 1].toDouble(), expected[index]);
    }

    void summaryByGroup()
    {
        QCOMPARE(m_box.run("summary table={name='t' groupBy='shop'} inputs='n' subSet={'SUM' 'n'};"),
                 "|n|1|5; a|n|2|6; b|n|3|10");
    }

    void summaryOfNoRows()
    {
        QCOMPARE(m_box.run("summary table={name='t' where='0'} subSet={'n' 'mean'};"), "n|0|; x|0|");
    }

    void integerSumsStayExact()
    {
        m_box.put("big", "n\n9007199254740993\n2\n");
        QCOMPARE(m_box.run("summary table='big' subSet='sum';"), "n|9007199254740995");
    }

    void distinctCountsMissingAsOneValue()
    {
        QCOMPARE(m_box.run("distinct table='t' inputs={'shop' 'x'};"), "shop|3|1|0; x|5|1|0");
    }

    void freqGoesByValue()
    {
        QCOMPARE(m_box.run("freq table='t' inputs='shop';"), "shop|||1|1; shop|a|a|2|2; shop|b|b|3|3");
    }

    void groupByAndCrossTab()
    {
        QCOMPARE(m_box.run("groupBy table='t' inputs='kind' aggregates={{statistic='count'} "
                           "{statistic='mean' name='x'} {statistic='max' name='n'}};"),
                 "u|4|8.5|6; v|2|5.625|5");
        QCOMPARE(m_box.run("crossTab table='t' row='shop' col='kind' aggregate={statistic='sum' name='n'};"),
                 "||5; a|6|; b|7|3");
    }

    void joinKeepsWhatItsTypeSays()
    {
        const QString script = "join leftTable={name='t' vars={'shop' 'n'} where='n > 3'} rightTable='shops' "
                               "keys='shop' joinType='%1';";
        QCOMPARE(m_box.run(script.arg("inner")), "a|4|Ayr; b|6|Bath; b|6|Bonn");
        VERIFY_HAS(m_box.notes(), "shops: 3 matched, 1 unmatched, 1 repeated key.");
        QCOMPARE(m_box.run(script.arg("full")), "a|4|Ayr; |5|; b|6|Bath; b|6|Bonn; c||Cork");
    }

    void sortEqualsAStableSort()
    {
        QRandomGenerator random(2);
        std::vector<std::tuple<QString, int, int>> rows;
        QString text = "word,n,id\n";
        for (int id = 0; id < 70'000; ++id) {
            const auto& [word, n, row] =
                rows.emplace_back("prefix of some length " + QString::number(random.bounded(40'000)),
                                  random.bounded(-3, 3), id);
            text += QString("%1,%2,%3\n").arg(word).arg(n).arg(row);
        }
        m_box.put("many", text.toUtf8());
        std::ranges::stable_sort(
            rows, {}, [](const auto& row) { return std::pair(-std::get<1>(row), std::get<0>(row)); });
        QCOMPARE(m_box.run("copyTable table={name='many' orderBy={{name='n' order='descending'} 'word'}} "
                           "casOut='sorted';"),
                 "");
        const TablePtr sorted = m_box.table("sorted");
        for (int64_t row = 0; row < std::ssize(rows); ++row)
            QCOMPARE(std::get<int64_t>(sorted->value(row, 2)), std::get<2>(rows[row]));
    }

    void profileIsExact()
    {
        const Result<Profile> profile = profileColumn(View(m_box.table("t")), 3, {}, m_progress);
        VERIFY_OK(profile);
        QCOMPARE(profile->missing, 1);
        QCOMPARE(profile->distinct, 4);
        QVERIFY(profile->quartiles == std::vector<Value>({2.5, 4.0, 4.0, 7.25, 19.0}));
        QCOMPARE(profile->top.front().count, 2);
        QCOMPARE(std::reduce(profile->histogram.counts.begin(), profile->histogram.counts.end()), 5);
    }

    void barsAddUp()
    {
        const Result<Plot> plot =
            makePlot(View(m_box.table("t")), {PlotKind::Bars, "kind", {Statistic::Sum, "n"}}, m_progress);
        VERIFY_OK(plot);
        QVERIFY(plot->ys == std::vector<double>({13, 8}));
    }

    void findGoesAroundTheEnd()
    {
        const auto found =
            findCell(View(m_box.table("shops")), "AYR", {2, 0}, Direction::Forwards, m_progress);
        VERIFY_OK(found);
        QVERIFY((*found == Cell{0, 1}));
    }

private:
    Sandbox m_box;
    Progress m_progress;
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysistest.moc"
