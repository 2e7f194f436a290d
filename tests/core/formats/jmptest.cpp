#include "tests/support/sandbox.h"

#include <QtEndian>

using namespace casement;
using namespace casement::test;

namespace {

template <typename T>
QByteArray stored(T number)
{
    QByteArray bytes(sizeof number, '\0');
    qToLittleEndian(number, bytes.data());
    return bytes;
}

QByteArray column(const QByteArray& name, const char* descriptor, const QByteArray& body)
{
    return stored<quint16>(name.size()) + name + QByteArray::fromHex(descriptor) + body;
}

QByteArray packed(const QByteArray& content)
{
    const QByteArray bytes = gzipped(content);
    return "\xef\xbe\xfe\xca" + stored<qint64>(bytes.size()) + stored<qint64>(content.size()) + bytes;
}

QByteArray jmpFile(qint64 rows, const QByteArrayList& columns)
{
    QByteArray file = QByteArray::fromHex("ffff00000700000004000000010001000200") + QByteArray(40, '\0');
    file += stored(rows) + stored<qint32>(columns.size()) + QByteArray(10, '\0') + stored<qint32>(6) +
            "utf-8" + QByteArray::fromHex("00070008000000");
    file += stored<qint32>(columns.size());
    qint64 offset = file.size() + 8 * columns.size();
    for (const QByteArray& each : columns)
        file += stored(std::exchange(offset, offset + each.size()));
    return file + columns.join();
}

} // namespace

class JmpTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void columnsOfEachKind()
    {
        const QByteArray file = jmpFile(
            2, {column("small", "ff0000000100", QByteArray::fromHex("8105")),
                column("day", "0a000c656508", packed(stored(86'400.0) + stored(qQNaN()))),
                column("code", "020200000300", QByteArray("ab\0xyz", 6)),
                column("word", "090200000000",
                       packed(QByteArray(8, '\0') + QByteArray::fromHex("01030000000302") + "one" + "é"))});
        QCOMPARE(m_box.rows(file), "|1904-01-02|ab|one; 5||xyz|é");
    }

    void whatDoesNotAddUpIsRefused()
    {
        VERIFY_HAS(m_box.rows(jmpFile(1, {column("odd", "770000000008", stored(1.0))})),
                   "Column odd has a layout that is not known");
        VERIFY_HAS(m_box.rows(jmpFile(9, {column("short", "010000000008", stored(1.0))})),
                   "Column short has a layout that is not known");
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(JmpTest)
#include "jmptest.moc"
