#include "core/csv/quickparse.h"
#include "core/csv/shortcells.h"
#include "core/table/literal.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

#include <hwy/targets.h>

#include <charconv>

using namespace casement;
using namespace casement::test;

/// The quick ways to read and write numbers agree with the plain ones.
class NumbersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void simdReadsWhatOneWordDoes_data() { addInstructionSets(); }

    void simdReadsWhatOneWordDoes()
    {
        QFETCH(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
        for (int round = 0; round < 500; ++round) {
            std::string text(64, '\0');
            std::vector<uint32_t> ends{63};
            for (int row = m_random.bounded(1, 65); row > 0; --row) {
                text += drawn("0000123456789123456789..--,e \xc3", m_random.bounded(10)) + ';';
                ends.push_back(static_cast<uint32_t>(text.size() - 1));
            }
            text.append(64, '\0');
            const csv::Cells cells{ends.size() - 1, text.data(), ends.data(), 1, ends.data() + 1, 1};
            std::array<int64_t, csv::stretchRows> integers{};
            std::array<double, csv::stretchRows> reals{};
            const csv::Stretch asIntegers = csv::readShortIntegers(cells, 0, integers.data());
            const csv::Stretch asReals = csv::readShortReals(cells, 0, '.', reals.data());
            QCOMPARE(asReals.empty, csv::findEmptyCells(cells, 0).empty);
            for (size_t row = 0; row < cells.count; ++row) {
                const auto wasRead = [&](const csv::Stretch& stretch) {
                    return ((stretch.empty | stretch.pending) >> row & 1) == 0;
                };
                int64_t integer = 0;
                double real = 0;
                QVERIFY(!wasRead(asIntegers) ||
                        (csv::quick::integer(cells[row], integer) && integer == integers[row]));
                QVERIFY(!wasRead(asReals) ||
                        (csv::quick::real(cells[row], '.', real) &&
                         std::bit_cast<uint64_t>(real) == std::bit_cast<uint64_t>(reals[row])));
            }
        }
    }

    void longNumbersBecomeTheNearestDouble()
    {
        const std::array<std::string, 7> exponents{"", "", "e-9", "E+12", "e-99", "e5", "e-300"};
        for (int round = 0; round < 50'000; ++round) {
            const std::string whole =
                round % 2 == 0 ? "0" : std::to_string(m_random.bounded(1 << m_random.bounded(30)));
            const std::string cell =
                drawn("-", m_random.bounded(2)) + whole + '.' + std::string(m_random.bounded(6), '0') +
                drawn("0123456789", m_random.bounded(1, 19)) + exponents[round % exponents.size()];
            const std::string padded = std::string(32, '1') + cell + std::string(32, '1');
            double expected = 0;
            std::from_chars(cell.data(), cell.data() + cell.size(), expected);
            double found = 0;
            QVERIFY2(csv::quick::real({padded.data() + 32, cell.size()}, '.', found) && found == expected,
                     cell.c_str());
        }
    }

    void doublesGetTheirShortestSpelling()
    {
        for (int round = 0; round < 50'000; ++round) {
            const auto digits = static_cast<int64_t>(m_random.generate64()) >> m_random.bounded(11, 63);
            const double value = static_cast<double>(digits) / std::pow(10.0, round % 6);
            std::array<char, longestSpelling> room{};
            const std::string expected(
                room.data(), std::to_chars(room.begin(), room.end(), value, std::chars_format::fixed).ptr);
            QCOMPARE(spell(value, ColumnType::Double),
                     value == std::trunc(value) ? expected + ".0" : expected);
        }
    }

private:
    std::string drawn(std::string_view characters, int count)
    {
        std::string text;
        while (std::ssize(text) < count)
            text += characters[m_random.bounded(static_cast<int>(characters.size()))];
        return text;
    }

    QRandomGenerator m_random{1};
};

QTEST_GUILESS_MAIN(NumbersTest)
#include "numberstest.moc"
