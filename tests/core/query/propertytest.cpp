#include "core/base/textsearch.h"
#include "core/query/census.h"
#include "core/query/groups.h"
#include "core/query/moments.h"
#include "core/query/query.h"
#include "core/table/chunkbuilder.h"
#include "core/table/textorder.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

#include <hwy/targets.h>

#include <numeric>

using namespace casement;
using namespace casement::test;

namespace {

constexpr int rows = 3000;

/// A column for each way in which keys are made, in batches of uneven sizes, with missing values.
TablePtr randomTable(QRandomGenerator& random)
{
    const auto oneOf = [&](const std::vector<Value>& values) {
        return [=, &random] { return values[random.bounded(static_cast<int>(values.size()))]; };
    };
    const std::vector<std::pair<ColumnType, std::function<Value()>>> kinds{
        {ColumnType::Int64, [&] { return int64_t{random.bounded(-3, 4)}; }},
        {ColumnType::Int64, [&] { return static_cast<int64_t>(random.generate64() >> 30); }},
        {ColumnType::Int64, oneOf({INT64_MIN, INT64_MAX, int64_t{0}})},
        {ColumnType::Date, [&] { return int64_t{random.bounded(-40, 40)}; }},
        {ColumnType::Double, [&] { return random.bounded(-500, 500) / 100.0; }},
        {ColumnType::Double, [&] { return 1e9 + random.generateDouble(); }},
        {ColumnType::Double, oneOf({-0.0, 0.0, 0.1, 1e300, -INFINITY, INFINITY})},
        {ColumnType::Varchar,
         oneOf({" ", "a", "a ", "a\t", "the same long start, then A", "the same long start, then B"})},
        {ColumnType::Varchar, [&] { return std::to_string(random.generate64()); }}};
    std::vector<Column> columns;
    columns.reserve(kinds.size());
    for (const auto& kind : kinds)
        columns.push_back({"c" + toQString(columns.size()), kind.first});
    std::vector<BatchPtr> batches;
    for (const int size : {1, 1500, 63, rows - 1564}) {
        const auto batch = std::make_shared<Batch>(size);
        for (const auto& [type, draw] : kinds) {
            ChunkBuilder builder(type);
            for (int row = -3; row < size; ++row)
                builder.add(size != 63 && random.bounded(7) == 0 ? Value() : draw());
            batch->chunks.push_back((*builder.finish())->Slice(3, size));
        }
        batches.push_back(batch);
    }
    return Table::make(columns, batches);
}

int compare(const Table& table, int column, int64_t a, int64_t b)
{
    if (table.column(column).type == ColumnType::Varchar)
        return compareTexts(table.bytes(a, column), table.bytes(b, column));
    return table.value(a, column) < table.value(b, column)   ? -1
           : table.value(b, column) < table.value(a, column) ? 1
                                                             : 0;
}

} // namespace

/// The quick ways agree with the plain ones, on every instruction set.
class PropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addInstructionSets(); }

    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
        m_random.seed(target % 1009);
        m_table = randomTable(m_random);
    }

    void sortingAndGroupingEqualComparingValues()
    {
        for (int first = 0; first < m_table->columnCount(); ++first) {
            const std::array columns{first, (first + m_random.bounded(1, 9)) % 9};
            std::vector<int64_t> expected(rows);
            std::iota(expected.begin(), expected.end(), 0);
            const auto before = [&](int64_t a, int64_t b) {
                const int order = compare(*m_table, columns[0], a, b);
                return order != 0 ? order < 0 : compare(*m_table, columns[1], a, b) > 0;
            };
            std::ranges::stable_sort(expected, before);
            const View sorted = *sortRows(
                View(m_table), {{m_table->column(columns[0]).name}, {m_table->column(columns[1]).name, true}},
                m_progress);
            const Groups groups = *Groups::of(View(m_table), std::span(columns).first(1), m_progress);
            size_t group = 0;
            for (int place = 0; place < rows; ++place) {
                QCOMPARE(sorted.sourceRow(place), expected[place]);
                group +=
                    place > 0 && compare(*m_table, first, expected[place - 1], expected[place]) != 0 ? 1 : 0;
                QCOMPARE(groups.groupOf(expected[place]), group);
            }
            const Census census = *censusOf(m_table, first, m_progress);
            QCOMPARE(census.distinct, static_cast<int64_t>(group + 1));
            QCOMPARE(census.missing, groups.sizes[groups.groupOf(firstMissing(first))]);
        }
    }

    void momentsEqualTwoPlainPasses()
    {
        for (const int column : {0, 1, 3, 4, 5}) {
            std::vector<long double> values;
            for (int row = 0; row < rows; ++row) {
                if (const Value value = m_table->value(row, column); !isMissing(value))
                    values.push_back(toReal(value));
            }
            const long double sum = std::reduce(values.begin(), values.end());
            const Moments found =
                momentsOf(*m_table, column, nullptr, Deviations::Measure, m_progress)->front();
            QCOMPARE(found.count, std::ssize(values));
            QCOMPARE(found.sum, static_cast<double>(sum));
            QCOMPARE(toReal(found.least), static_cast<double>(std::ranges::min(values)));
            QCOMPARE(toReal(found.greatest), static_cast<double>(std::ranges::max(values)));
            const auto powers = [&](int exponent) {
                return static_cast<double>(std::accumulate(
                    values.begin(), values.end(), 0.0L, [&](long double total, long double value) {
                        return total + std::pow(value - found.mean(), exponent);
                    }));
            };
            QCOMPARE(found.squares, powers(2));
            QCOMPARE(static_cast<float>(found.cubes), static_cast<float>(powers(3)));
            QCOMPARE(found.fourths, powers(4));
        }
    }

    void containsFindsNothingAcrossTwoCells()
    {
        for (const char* wanted : {"7", "12", "123", "00000"}) {
            int64_t expected = 0;
            for (int row = 0; row < rows; ++row)
                expected += m_table->bytes(row, 8).find(wanted) != std::string_view::npos ? 1 : 0;
            QCOMPARE(
                filterRows(m_table, QString("c8 contains '%1'").arg(wanted), m_progress)->view.rowCount(),
                expected);
        }
    }

    void lineEndsAreCountedOnce()
    {
        for (int shift = 0; shift < 70; ++shift)
            QCOMPARE(countLineEnds(QByteArray(shift, 'x') + QByteArray("a\r\nb\rc\n\r").repeated(20)), 80);
    }

private:
    int64_t firstMissing(int column) const
    {
        int64_t row = 0;
        while (!isMissing(m_table->value(row, column)))
            ++row;
        return row;
    }

    QRandomGenerator m_random;
    TablePtr m_table;
    Progress m_progress;
};

QTEST_GUILESS_MAIN(PropertyTest)
#include "propertytest.moc"
