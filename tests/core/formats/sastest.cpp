#include "core/formats/sas/page.h"
#include "core/formats/sas/rowcodec.h"
#include "tests/support/sandbox.h"

#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <readstat.h>

using namespace casement;
using namespace casement::test;

namespace {

QByteArray written(const std::function<void(readstat_writer_t*, void* sink)>& write)
{
    QByteArray bytes;
    readstat_writer_t* writer = readstat_writer_init();
    readstat_set_data_writer(writer, [](const void* data, size_t size, void* sink) {
        static_cast<QByteArray*>(sink)->append(static_cast<const char*>(data), static_cast<qsizetype>(size));
        return static_cast<ssize_t>(size);
    });
    write(writer, &bytes);
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    return bytes;
}

/// ReadStat's writer is a second opinion on the layout.
QByteArray dataSet(int rows, bool wide, bool compressed)
{
    return written([&](readstat_writer_t* writer, void* sink) {
        readstat_writer_set_file_format_is_64bit(writer, wide);
        readstat_writer_set_compression(writer, compressed ? READSTAT_COMPRESS_ROWS : READSTAT_COMPRESS_NONE);
        readstat_variable_t* arm = readstat_add_variable(writer, "arm", READSTAT_TYPE_DOUBLE, 8);
        readstat_variable_t* visit = readstat_add_variable(writer, "visit", READSTAT_TYPE_DOUBLE, 8);
        const readstat_variable_t* name = readstat_add_variable(writer, "name", READSTAT_TYPE_STRING, 200);
        readstat_variable_set_label(arm, "Treatment arm");
        readstat_variable_set_format(arm, "ARMS");
        readstat_variable_set_format(visit, "DATE9");
        readstat_begin_writing_sas7bdat(writer, sink, rows);
        for (int row = 0; row < rows; ++row) {
            readstat_begin_row(writer);
            if (row == 1)
                readstat_insert_tagged_missing_value(writer, arm, 'N');
            else
                readstat_insert_double_value(writer, arm, row);
            readstat_insert_double_value(writer, visit, 21'917 + row);
            readstat_insert_string_value(writer, name, qUtf8Printable(QString("Zoë %1").arg(row)));
            readstat_end_row(writer);
        }
    });
}

QByteArray catalog()
{
    return written([](readstat_writer_t* writer, void* sink) {
        readstat_label_double_value(readstat_add_label_set(writer, READSTAT_TYPE_DOUBLE, "ARMS"), 2,
                                    "Placebo");
        readstat_begin_writing_sas7bcat(writer, sink);
    });
}

/// Of a 64-bit file: the row size's record has the count of deleted rows as its eighth word.
void noteOneDeletion(QByteArray& bytes)
{
    bytes[bytes.indexOf("\xf7\xf7\xf7\xf7") + 7 * 8] = 1;
}

} // namespace

class SasTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyLayoutGivesTheSameTable()
    {
        constexpr int rows = 20'000;
        for (const bool wide : {false, true}) {
            for (const bool compressed : {false, true}) {
                const QByteArray bytes = dataSet(rows, wide, compressed);
                const Result<Import> import =
                    m_box.load(bytes, {{"fileType", "basesas"}, {"dataTransferMode", "parallel"}});
                VERIFY_OK(import);
                const Table& table = *import->table;
                QCOMPARE(columnsOf(table), "arm:double visit:date name:varchar");
                QCOMPARE(table.column(0).label, "Treatment arm");
                QCOMPARE(spellMissing(table.missingCode(1, 0)), ".N");
                QCOMPARE(table.rowCount(), rows);
                for (int64_t row = 0; row < rows; row += 97)
                    QCOMPARE(toQString(table.bytes(row, 2)), QString("Zoë %1").arg(row));
                QCOMPARE(m_box.rows(bytes, {{"maxRows", 1}}), "0.0|2020-01-03|Zoë 0");
                VERIFY_HAS(m_box.rows(bytes.chopped(5000)), "truncated");
            }
        }
    }

    void deletedRowsAreLeftOut()
    {
        QByteArray bytes = dataSet(3, true, false);
        arrow::io::BufferReader file(arrow::Buffer::FromString(bytes.toStdString()));
        const qsizetype page = bytes.size() - sas::Header::read(file).ValueOrDie().pageBytes;
        // The flag in the page's type, no unused bytes, and the second bit after the rows.
        bytes[page + 32] = static_cast<char>(0x80);
        bytes.replace(page + 24, 8, QByteArray(8, '\0'));
        bytes[page + 40 + 3 * 216] = 0x40;
        VERIFY_HAS(m_box.rows(bytes), "should have 3 rows");
        noteOneDeletion(bytes);
        QCOMPARE(m_box.rows(bytes), "0.0|2020-01-03|Zoë 0; 2.0|2020-01-05|Zoë 2");
    }

    void catalogGivesValueLabels()
    {
        const Result<Import> import = m_box.load(
            zipped({{"trial/dm.sas7bdat", dataSet(3, true, false)}, {"trial/formats.sas7bcat", catalog()}}));
        VERIFY_OK(import);
        QCOMPARE(import->table->column(0).valueLabels, ValueLabels({{"2", "Placebo"}}));
        QCOMPARE(import->report->problemCount, 0);
    }

    void binaryCompressionExpands()
    {
        // Two literals, a run of three, and four bytes from five back.
        std::string row(9, '\0');
        QVERIFY(sas::expandRoss({"\x30\x00"
                                 "ab"
                                 "\x00-"
                                 "\x42\x00",
                                 8},
                                row));
        QCOMPARE(row, "ab---ab--");
        QVERIFY(!sas::expandRoss({"\x80\x00"
                                  "\x4f\x7f",
                                  4},
                                 row));
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(SasTest)
#include "sastest.moc"
