#include "core/query/query.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

#include <cmath>

using namespace casement;
using namespace casement::test;

namespace {

/// An empty optional is less than any number, as a missing value is.
using Number = std::optional<double>;

struct Row {
    Number whole;
    Number real;
    QString word;
};

/// An expression, and the plain way to work it out for one row.
template <typename T>
struct Made {
    QString text;
    std::function<T(const Row&)> of;
};

const QStringList words{"", "a", "ab", "abc", "B", "ba"};

class Maker {
public:
    explicit Maker(int seed) : m_random(seed) {}

    Made<bool> condition(int depth)
    {
        const int kind = m_random.bounded(depth > 0 ? 9 : 6);
        if (kind < 3)
            return kind == 0 ? comparison(word(), word()) : comparison(number(2), number(2));
        if (kind < 6)
            return kind == 3 ? wordTest() : numberTest();
        const Made<bool> a = condition(depth - 1);
        const Made<bool> b = condition(depth - 1);
        if (kind == 6)
            return {"not (" + a.text + u')', [=](const Row& row) { return !a.of(row); }};
        return {u'(' + a.text + (kind == 7 ? " and " : " or ") + b.text + u')',
                [=](const Row& row) { return kind == 7 ? a.of(row) && b.of(row) : a.of(row) || b.of(row); }};
    }

private:
    Made<Number> number(int depth)
    {
        const int kind = m_random.bounded(depth > 0 ? 10 : 5);
        const double constant = m_random.bounded(-8, 9) / 2.0;
        switch (kind) {
        case 0: return {"whole", &Row::whole};
        case 1: return {"real", &Row::real};
        case 2: return {QString("(%1)").arg(constant), [=](const Row&) { return constant; }};
        case 3: return {"lengthn(word)", [](const Row& row) { return row.word.size(); }};
        case 4: return {"(.)", [](const Row&) { return Number(); }};
        default: break;
        }
        const Made<Number> a = number(depth - 1);
        const Made<Number> b = number(depth - 1);
        if (kind == 9)
            return {"max(" + a.text + ", " + b.text + u')',
                    [=](const Row& row) { return std::max(a.of(row), b.of(row)); }};
        const char sign = "+-*/"[kind - 5];
        return {u'(' + a.text + u' ' + sign + u' ' + b.text + u')', [=](const Row& row) -> Number {
                    const Number x = a.of(row);
                    const Number y = b.of(row);
                    if (!x || !y || (sign == '/' && *y == 0))
                        return {};
                    return sign == '+' ? *x + *y : sign == '-' ? *x - *y : sign == '*' ? *x * *y : *x / *y;
                }};
    }

    Made<QString> word()
    {
        const QString& constant = words[m_random.bounded(words.size())];
        switch (m_random.bounded(3)) {
        case 0: return {"word", &Row::word};
        case 1: return {"upcase(word)", [](const Row& row) { return row.word.toUpper(); }};
        default: return {u'\'' + constant + " '", [=](const Row&) { return QString(constant); }};
        }
    }

    template <typename T>
    Made<bool> comparison(const Made<T>& a, const Made<T>& b)
    {
        const int kind = m_random.bounded(6);
        return {a.text + QStringList{" = ", " ^= ", " < ", " le ", " gt ", " >= "}[kind] + b.text,
                [=](const Row& row) {
                    const T x = a.of(row);
                    const T y = b.of(row);
                    return std::array{x == y, x != y, x<y, x <= y, x> y, x >= y}[kind];
                }};
    }

    Made<bool> wordTest()
    {
        const Made<QString> a = word();
        switch (m_random.bounded(3)) {
        case 0: return {a.text + " like 'a%'", [=](const Row& row) { return a.of(row).startsWith(u'a'); }};
        case 1: return {a.text + " contains 'b'", [=](const Row& row) { return a.of(row).contains(u'b'); }};
        default:
            return {a.text + " not in ('', 'B')",
                    [=](const Row& row) { return !a.of(row).isEmpty() && a.of(row) != "B"; }};
        }
    }

    Made<bool> numberTest()
    {
        const Made<Number> a = number(1);
        switch (m_random.bounded(3)) {
        case 0: return {a.text + " is missing", [=](const Row& row) { return !a.of(row); }};
        case 1:
            return {a.text + " between -1 and 2.5",
                    [=](const Row& row) { return a.of(row) >= -1 && a.of(row) <= 2.5; }};
        default:
            return {a.text + " in (., 1, 0.5)",
                    [=](const Row& row) { return !a.of(row) || a.of(row) == 1 || a.of(row) == 0.5; }};
        }
    }

    QRandomGenerator m_random;
};

} // namespace

class PropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void equalsRowByRowEvaluation()
    {
        QRandomGenerator random(1);
        std::vector<Row> rows(300);
        QString text = "id,whole,real,word\n";
        const auto spelled = [](Number number) { return number ? QString::number(*number) : QString(); };
        for (size_t id = 0; id < rows.size(); ++id) {
            Row& row = rows[id];
            row.whole = random.bounded(5) > 0 ? Number(random.bounded(-3, 4)) : Number();
            row.real = random.bounded(5) > 0 ? Number(random.bounded(-12, 13) / 4.0) : Number();
            row.word = words[random.bounded(words.size())];
            text +=
                QStringList{QString::number(id), spelled(row.whole), spelled(row.real), row.word}.join(u',') +
                u'\n';
        }
        const Result<Import> import = Sandbox().load(text.toUtf8(), {{"blockSize", 700}});
        VERIFY_OK(import);

        for (int seed = 0; seed < 1500; ++seed) {
            const Made<bool> condition = Maker(seed).condition(2);
            Progress progress;
            const Result<Filtered> filtered = filterRows(import->table, condition.text, progress);
            VERIFY_OK(within(condition.text, filtered.status()));
            std::vector<int64_t> expected;
            for (int64_t row = 0; row < std::ssize(rows); ++row) {
                if (condition.of(rows[row]))
                    expected.push_back(row);
            }
            std::vector<int64_t> found(filtered->view.rowCount());
            for (int64_t row = 0; row < std::ssize(found); ++row)
                found[row] = filtered->view.sourceRow(row);
            QVERIFY2(found == expected, qPrintable(condition.text));
        }
    }
};

QTEST_GUILESS_MAIN(PropertyTest)
#include "propertytest.moc"
