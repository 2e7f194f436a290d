#include "tests/support/sandbox.h"

#include <QRandomGenerator>

#include <hwy/targets.h>

using namespace casement;
using namespace casement::test;

namespace {

/// RFC 4180, one character at a time.
QString referenceRows(const QString& text)
{
    QStringList rows;
    QStringList cells{QString()};
    bool quoted = false;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar c = text[at];
        if (c == u'"' && quoted && text.mid(at + 1, 1) == u'"')
            cells.last() += text[++at];
        else if (c == u'"')
            quoted = !quoted;
        else if (!quoted && c == u',')
            cells.emplace_back();
        else if (!quoted && c == u'\n')
            rows.append(std::exchange(cells, {QString()}).join(u'|'));
        else if (quoted || c != u'\r')
            cells.last() += c;
    }
    return rows.mid(1).join("; ");
}

QString awkwardText(QRandomGenerator& random, const QString& lineEnd)
{
    const QStringList pieces{"a", "word", ",",  "\"", "\n",    "\r\n",
                             "é", "日本", "😀", " x", "\",\"", QString(70, u'z')};
    QString text = "id,first,second" + lineEnd;
    for (int row = 0; row < 120; ++row) {
        text += QString::number(row);
        for (int column = 0; column < 2; ++column) {
            QString cell;
            for (int piece = random.bounded(4); piece > 0; --piece)
                cell += pieces[random.bounded(pieces.size())];
            text += cell.isEmpty() || cell == "word" ? u',' + cell
                                                     : QString(",\"" + cell.replace("\"", "\"\"") + u'"');
        }
        text += lineEnd;
    }
    return text;
}

QString everything(const Result<Import>& import)
{
    if (!import.ok())
        return messageOf(import.status());
    return columnsOf(*import->table) + u'\n' + rowsOf(*import->table) + u'\n' + import->report->account() +
           u'\n' + rowsOf(**import->report->problemTable());
}

constexpr std::array blockSizes{1, 2, 3, 5, 7, 16, 63, 64, 65, 200, 4096};

} // namespace

/// The table never depends on how the work was split.
class InvarianceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void equalsReferenceParser_data() { addInstructionSets(); }

    void equalsReferenceParser()
    {
        QFETCH(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
        QRandomGenerator random(1);
        for (const QString lineEnd : {"\n", "\r\n"}) {
            const QString text = awkwardText(random, lineEnd);
            const QString expected = referenceRows(text);
            for (const QByteArray& bytes : {text.toUtf8(), gzipped(text.toUtf8())}) {
                for (const int blockSize : blockSizes) {
                    for (const int threads : {1, 2, 5})
                        QCOMPARE(m_box.rows(bytes, {{"blockSize", blockSize}, {"nThreads", threads}}),
                                 expected);
                }
            }
        }
    }

    void untidyFilesGiveOneTableAndOneAccount()
    {
        QByteArray text = "Monthly report\n\nid,code,amount,day,note\n";
        for (int row = 1; row <= 300; ++row) {
            const QByteArray number = QByteArray::number(row);
            text += number + ',' + (row == 280 ? "007" : number) + ',' + (row == 150 ? "2.50" : number) +
                    (row == 290 ? ",13/02/2024," : ",01/02/2024,");
            text += row == 40 ? "\"unclosed\n" : row == 90 ? "a,surplus\n" : row == 91 ? "ok\n\n" : "ok\n";
        }
        const QString expected = everything(m_box.load(text));
        VERIFY_HAS(expected, "id:int64 code:varchar amount:double day:date note:varchar Var6:varchar");
        VERIFY_HAS(expected, "; 41|41|41.0|2024-02-01|ok|; ");
        for (const QByteArray& bytes :
             {text, gzipped(text), bgzipped(text, 700), zipped({{"input", text}})}) {
            for (const int blockSize : blockSizes) {
                for (const int threads : {1, 3})
                    QCOMPARE(everything(m_box.load(bytes, {{"blockSize", blockSize},
                                                           {"nThreads", threads},
                                                           {"guessingRows", blockSize}})),
                             expected);
            }
        }
    }

    void whereAtLoadEqualsLoadingAndThenFiltering_data()
    {
        QTest::addColumn<QString>("where");
        for (const char* where : {"id > 390", "amount < 3", "code = '007'", "month(day) = 2 and id < 5",
                                  "code > 5", "late is not missing", "0"})
            QTest::newRow(where) << where;
    }

    void whereAtLoadEqualsLoadingAndThenFiltering()
    {
        QFETCH(QString, where);
        QByteArray text = "id,code,amount,day,late\n";
        for (int row = 1; row <= 400; ++row) {
            const QByteArray number = QByteArray::number(row);
            text += number + ',' + (row == 380 ? "007" : number) + ',' + (row == 350 ? "2.5" : number) +
                    (row == 370 ? ",13/02/2024," : ",01/02/2024,") + (row == 399 ? "5\n" : "\n");
        }
        m_box.put("all", text);
        const QString expected =
            m_box.run(QString(R"(fetch table={name="all" where="%1"} index=false to=400;)").arg(where));
        for (const int blockSize : {40, 1000, 100'000}) {
            const Result<Import> import =
                m_box.load(gzipped(text), {{"blockSize", blockSize}, {"guessingRows", 10}}, where);
            QCOMPARE(import.ok(), !expected.startsWith("error"));
            if (!import.ok())
                continue;
            QCOMPARE(rowsOf(*import->table), expected);
            QCOMPARE(columnsOf(*import->table), columnsOf(*m_box.table("all")));
            QCOMPARE(import->report->rowsRead(), 400);
        }
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(InvarianceTest)
#include "invariancetest.moc"
