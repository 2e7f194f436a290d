#include "core/formats/stats/statwriter.h"

#include "core/base/names.h"
#include "core/table/reshape.h"

#include <QRegularExpression>

#include <arrow/io/interfaces.h>
#include <readstat.h>

#include <cmath>
#include <deque>

namespace casement {
namespace {

struct Limits {
    qsizetype name;
    qsizetype label;
    size_t text;
};

/// In bytes, by Package.
constexpr std::array<Limits, 3> limitsOf{{{32, 256, 32'767}, {32, 320, 2'000'000'000}, {64, 255, 32'767}}};
/// Longer text is stored apart from its row.
constexpr size_t longestStataText = 2045;

QByteArray cut(QString text, qsizetype bytes)
{
    for (text.truncate(bytes); text.toUtf8().size() > bytes;)
        text.chop(1);
    return text.toUtf8();
}

QString allowedName(QString name, qsizetype longest)
{
    static const QRegularExpression forbidden("[^A-Za-z0-9_]+");
    static const QRegularExpression reserved("^(\\W|\\d|_|$|(all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with|"
                                             "byte|double|float|if|in|int|long|str\\d+|strL|using)$)",
                                             QRegularExpression::CaseInsensitiveOption);
    name = name.normalized(QString::NormalizationForm_KD)
               .remove(QRegularExpression("\\p{Mn}"))
               .replace(forbidden, "_");
    if (name.contains(reserved))
        name.prepend(u'v');
    // With room for what tells repeats apart.
    return name.size() > longest ? name.first(longest - 5) : name;
}

int64_t sinceEpoch(int64_t value, const Meaning& meaning)
{
    return microsOf(value, meaning.type) -
           (meaning.type == ColumnType::Time ? 0 : meaning.epochDay * microsPerDay);
}

bool keepsMoments(const Table& table, int column, const Meaning& meaning)
{
    return std::ranges::all_of(table.batches(), [&](const BatchPtr& batch) {
        const arrow::ArrayData& chunk = *batch->chunks[column];
        const Presence present(chunk);
        for (int64_t row = 0; row < chunk.length; ++row) {
            const int64_t micros = present[row] ? sinceEpoch(chunk.GetValues<int64_t>(1)[row], meaning) : 0;
            if (meaning.microsOf(meaning.unitsOf(micros)) != micros)
                return false;
        }
        return true;
    });
}

class Writer {
public:
    Writer(const Table& table, Package package, arrow::io::OutputStream& out)
        : m_table(table), m_package(package), m_limits(limitsOf[static_cast<size_t>(package)]), m_out(out)
    {
    }

    Status write(const QString& tableName, Progress& progress)
    {
        QStringList names;
        for (const Column& column : m_table.columns())
            names.append(allowedName(column.name, m_limits.name));
        names = uniqueNames(names);
        for (int index = 0; index < m_table.columnCount(); ++index)
            ARROW_RETURN_NOT_OK(
                within(phrase("Column %1", m_table.column(index).name), addVariable(index, names[index])));
        ARROW_RETURN_NOT_OK(begin(tableName));
        progress.restart(std::ssize(m_table.batches()));
        for (const BatchPtr& batch : m_table.batches()) {
            ARROW_RETURN_NOT_OK(progress.step());
            for (int64_t row = 0; row < batch->rows; ++row) {
                ARROW_RETURN_NOT_OK(check(readstat_begin_row(writer())));
                for (int index = 0; index < m_table.columnCount(); ++index)
                    ARROW_RETURN_NOT_OK(check(insert(m_variables[index], *batch->chunks[index], row)));
                ARROW_RETURN_NOT_OK(check(readstat_end_row(writer())));
            }
        }
        return check(readstat_end_writing(writer()));
    }

private:
    struct Variable {
        readstat_variable_t* handle;
        Meaning meaning;
        /// For long Stata text, by row.
        std::deque<readstat_string_ref_t*> references;
    };

    readstat_writer_t* writer() const { return m_writer.get(); }

    Status check(readstat_error_t error) const
    {
        return error == READSTAT_OK ? Status::OK()
               : !m_status.ok()
                   ? m_status
                   : refuse("It cannot be written in this format: %1.", readstat_error_message(error));
    }

    Status addVariable(int index, const QString& name)
    {
        const Column& column = m_table.column(index);
        const bool isText = column.type == ColumnType::Varchar;
        const size_t width = isText ? std::max<size_t>(1, longestText(m_table, index)) : sizeof(double);
        if (column.type == ColumnType::Varbinary)
            return refuse("This format has no binary type. Save as Parquet, or drop the column.");
        if (column.type == ColumnType::Int64 && !widensExactly(m_table, index, ColumnType::Double))
            return refuse("This format would round its integers. Change its type to varchar first.");
        if (width > m_limits.text)
            return refuse("It has text longer than this format's limit of %1 bytes.",
                          grouped(static_cast<qint64>(m_limits.text)));

        const bool isLong = m_package == Package::Stata && width > longestStataText;
        const Looks looks = storedLooks(column, m_package);
        if (isTimestamp(column.type) && !keepsMoments(m_table, index, looks.meaning))
            return refuse("This format would round its fractions of a second. Save as Parquet, or change its "
                          "type to varchar first.");
        Variable& variable =
            m_variables.emplace_back(readstat_add_variable(writer(), name.toLatin1().constData(),
                                                           isLong   ? READSTAT_TYPE_STRING_REF
                                                           : isText ? READSTAT_TYPE_STRING
                                                                    : READSTAT_TYPE_DOUBLE,
                                                           isLong ? 0 : width),
                                     looks.meaning);
        const QByteArray label =
            cut(column.label.isEmpty() && name != column.name ? column.name : column.label, m_limits.label);
        readstat_variable_set_label(variable.handle, label.constData());
        readstat_variable_set_format(variable.handle, cut(looks.format, 48).constData());
        m_needsVersion8 |=
            name.size() > 8 || label.size() > 40 || width > 200 || formatName(looks.format).size() > 8;
        for (int64_t row = 0; isLong && row < m_table.rowCount(); ++row)
            variable.references.push_back(
                readstat_add_string_ref(writer(), spell(m_table.value(row, index), column.type).c_str()));
        if (m_package != Package::Sas && !column.valueLabels.isEmpty())
            addLabels(column, name, variable);
        return Status::OK();
    }

    void addLabels(const Column& column, const QString& name, const Variable& variable)
    {
        const bool isText = column.type == ColumnType::Varchar;
        const bool stata = m_package == Package::Stata;
        if (stata && isText)
            return;
        readstat_label_set_t* set = readstat_add_label_set(writer(),
                                                           isText  ? READSTAT_TYPE_STRING
                                                           : stata ? READSTAT_TYPE_INT32
                                                                   : READSTAT_TYPE_DOUBLE,
                                                           name.toLatin1().constData());
        for (const auto& [key, text] : column.valueLabels.asKeyValueRange()) {
            const QByteArray label = cut(text.toString(), stata ? 32'000 : 120);
            bool isNumber = false;
            const double number = stata ? key.toInt(&isNumber) : key.toDouble(&isNumber);
            if (isText)
                readstat_label_string_value(set, key.toUtf8().constData(), label.constData());
            else if (isNumber && stata)
                readstat_label_int32_value(set, static_cast<int32_t>(number), label.constData());
            else if (isNumber)
                readstat_label_double_value(set, number, label.constData());
            else if (stata && key.size() == 2 && key[1].isLetter())
                readstat_label_tagged_value(set, key[1].toLower().toLatin1(), label.constData());
        }
        readstat_variable_set_label_set(variable.handle, set);
    }

    Status begin(const QString& tableName)
    {
        readstat_set_data_writer(writer(), [](const void* bytes, size_t size, void* context) -> ssize_t {
            Writer& self = *static_cast<Writer*>(context);
            self.m_status &= self.m_out.Write(bytes, static_cast<int64_t>(size));
            return self.m_status.ok() ? static_cast<ssize_t>(size) : -1;
        });
        if (m_package == Package::Sas) {
            readstat_writer_set_file_format_version(writer(), m_needsVersion8 ? 8 : 5);
            readstat_writer_set_table_name(
                writer(),
                allowedName(tableName, 32).left(m_needsVersion8 ? 32 : 8).toUpper().toLatin1().constData());
        }
        const auto start = std::array{readstat_begin_writing_xport, readstat_begin_writing_dta,
                                      readstat_begin_writing_sav}[static_cast<size_t>(m_package)];
        return check(start(writer(), this, m_table.rowCount()));
    }

    readstat_error_t insert(Variable& variable, const arrow::ArrayData& chunk, int64_t row) const
    {
        const Meaning& meaning = variable.meaning;
        const ColumnType type = meaning.type;
        if (!variable.references.empty()) {
            readstat_string_ref_t* reference = variable.references.front();
            variable.references.pop_front();
            return readstat_insert_string_ref(writer(), variable.handle, reference);
        }
        if (type == ColumnType::Varchar)
            return readstat_insert_string_value(writer(), variable.handle,
                                                std::string(TextCells(chunk)[row]).c_str());
        if (const MissingCode code = missingCodeAt(chunk, type, row)) {
            const char tag = spellMissing(code).back();
            if (m_package == Package::Sas ? code == plainMissing
                                          : m_package == Package::Spss || code < firstLetterMissing)
                return readstat_insert_missing_value(writer(), variable.handle);
            return readstat_insert_tagged_missing_value(
                writer(), variable.handle, m_package == Package::Sas ? tag : QChar(tag).toLower().toLatin1());
        }
        const Value value = valueAt(chunk, type, row);
        if (type == ColumnType::Double) {
            // The transport format's numbers have a narrower range.
            const double size = std::abs(std::get<double>(value));
            const bool fits =
                m_package == Package::Sas ? size == 0 || (size > 1e-78 && size < 1e75) : std::isfinite(size);
            return fits ? readstat_insert_double_value(writer(), variable.handle, std::get<double>(value))
                        : READSTAT_ERROR_NUMERIC_VALUE_IS_OUT_OF_RANGE;
        }
        const int64_t integer = std::get<int64_t>(value);
        if (type == ColumnType::Int64)
            return readstat_insert_double_value(writer(), variable.handle, static_cast<double>(integer));
        return readstat_insert_double_value(writer(), variable.handle,
                                            meaning.unitsOf(sinceEpoch(integer, meaning)));
    }

    const Table& m_table;
    Package m_package;
    Limits m_limits;
    arrow::io::OutputStream& m_out;
    std::unique_ptr<readstat_writer_t, decltype(&readstat_writer_free)> m_writer{readstat_writer_init(),
                                                                                 readstat_writer_free};
    std::vector<Variable> m_variables;
    bool m_needsVersion8 = false;
    Status m_status;
};

} // namespace

Status writeStatFile(const Table& table, Package package, const QString& name, arrow::io::OutputStream& out,
                     Progress& progress)
{
    return Writer(table, package, out).write(name, progress);
}

} // namespace casement
