#include "core/formats/excel/xlsxwriter.h"

#include "core/base/parallel.h"
#include "core/formats/excel/cellrange.h"
#include "core/source/zipwriter.h"
#include "core/table/format.h"

#include <QRegularExpression>

#include <cmath>
#include <format>

namespace casement {
namespace {

constexpr qsizetype longestCell = 32'767;

const std::string prolog = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";
const std::string schemas = "http://schemas.openxmlformats.org/";
const std::string linkTypes = schemas + "officeDocument/2006/relationships";
const std::string mainSpace = std::format(R"(xmlns="{}spreadsheetml/2006/main")", schemas);

/// Each column has a style of its own after these.
enum Style { Plain, Heading, Text, FirstColumn };

std::string numberFormatOf(const Column& column)
{
    const Format format = Format::of(column);
    if (!isNumeric(column.type))
        return column.type == ColumnType::Date   ? "yyyy-mm-dd"
               : column.type == ColumnType::Time ? "hh:mm:ss"
               : holdsBytes(column.type)         ? "@"
                                                 : "yyyy-mm-dd hh:mm:ss";
    if (format.decimals < 0)
        return column.type == ColumnType::Int64 ? "0" : "General";
    const std::string decimals =
        format.decimals > 0 ? '.' + std::string(std::min(format.decimals, 15), '0') : "";
    if (format.name == "PERCENT" || format.name == "Z")
        return format.name == "Z"
                   ? std::string(std::max<int>(1, format.width - static_cast<int>(decimals.size())), '0') +
                         decimals
                   : '0' + decimals + '%';
    return (format.name.isEmpty() || format.name == "F" ? "0" : "#,##0") + decimals;
}

std::string stylesOf(const Table& table)
{
    std::string formats;
    std::string styles =
        R"(<xf/><xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/><xf numFmtId="49" applyNumberFormat="1"/>)";
    QHash<QString, int> ids;
    for (const Column& column : table.columns()) {
        const std::string code = numberFormatOf(column);
        if (!ids.contains(toQString(code))) {
            const int id = 164 + static_cast<int>(ids.size());
            ids.insert(toQString(code), id);
            formats += std::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, code);
        }
        styles += std::format(R"(<xf numFmtId="{}" applyNumberFormat="1"/>)", ids[toQString(code)]);
    }
    return std::format(
        R"(<styleSheet {}><numFmts>{}</numFmts><fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
        R"(<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders>)"
        R"(<cellStyleXfs><xf/></cellStyleXfs><cellXfs>{}</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
        mainSpace, formats, styles);
}

void appendEscaped(std::string_view text, std::string& out)
{
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const std::string_view rest = text.substr(at);
        if (c == '&' || c == '<' || c == '>' || c == '"') {
            out += std::format("&#{};", static_cast<int>(c));
        } else if ((static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') ||
                   (rest.starts_with("_x") && rest.size() > 6 && rest[6] == '_')) {
            out += std::format("_x{:04X}_", static_cast<int>(c));
        } else if (rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")) {
            out += rest[2] == '\xbe' ? "_xFFFE_" : "_xFFFF_";
            at += 2;
        } else {
            out += c;
        }
    }
}

/// The number that Excel keeps for it, unless that would change it.
std::optional<double> serialOf(const Value& value, ColumnType type)
{
    constexpr int64_t fifteenDigits = 1'000'000'000'000'000;
    constexpr int64_t serialOf1970 = 25'569;
    constexpr double firstTrueDay = 61;
    if (const auto* real = std::get_if<double>(&value))
        return std::isfinite(*real) ? std::optional(*real) : std::nullopt;
    if (holdsBytes(type))
        return std::nullopt;
    const int64_t integer = std::get<int64_t>(value);
    if (type == ColumnType::Int64)
        return integer > -fifteenDigits && integer < fifteenDigits
                   ? std::optional(static_cast<double>(integer))
                   : std::nullopt;
    const int64_t micros =
        microsOf(integer, type) + (type == ColumnType::Time ? 0 : serialOf1970 * microsPerDay);
    const double serial = static_cast<double>(micros) / microsPerDay;
    return micros % 1000 == 0 && (type == ColumnType::Time || serial >= firstTrueDay) ? std::optional(serial)
                                                                                      : std::nullopt;
}

class SheetWriter {
public:
    explicit SheetWriter(const Table& table) : m_table(table)
    {
        for (int index = 0; index < table.columnCount(); ++index) {
            std::string& letters = m_letters.emplace_back();
            for (int rest = index + 1; rest > 0; rest = (rest - 1) / 26)
                letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % 26));
        }
    }

    Status write(const WriteText& write, Progress& progress) const
    {
        ARROW_RETURN_NOT_OK(write(head()));
        progress.restart(std::ssize(m_table.batches()));
        const auto spellBatch = [&](size_t index, std::string& out) {
            ARROW_RETURN_NOT_OK(progress.step());
            out.clear();
            for (int64_t row = 0; row < m_table.batches()[index]->rows; ++row)
                ARROW_RETURN_NOT_OK(appendRow(*m_table.batches()[index], row,
                                              std::to_string(m_table.firstRowOf(index) + row + 2), out));
            return Status::OK();
        };
        ARROW_RETURN_NOT_OK(parallelInOrder<std::string>(m_table.batches().size(), spellBatch, write));
        return write("</sheetData></worksheet>");
    }

private:
    std::string head() const
    {
        std::string widths;
        std::string names;
        for (int index = 0; index < m_table.columnCount(); ++index) {
            const Column& column = m_table.column(index);
            widths += std::format(
                R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", index + 1,
                std::clamp<qsizetype>(column.name.size() + 3, isTimestamp(column.type) ? 20 : 14, 40));
            appendText(column.name.toStdString(), m_letters[index] + '1', Heading, names);
        }
        return std::format(
            R"({}<worksheet {}><dimension ref="A1:{}{}"/><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>)"
            R"(<cols>{}</cols><sheetData><row r="1">{}</row>)",
            prolog, mainSpace, m_letters.back(), m_table.rowCount() + 1, widths, names);
    }

    static void appendText(std::string_view text, const std::string& place, int style, std::string& out)
    {
        out += std::format(R"(<c r="{}" s="{}" t="inlineStr"><is><t xml:space="preserve">)", place, style);
        appendEscaped(text, out);
        out += "</t></is></c>";
    }

    Status appendRow(const Batch& batch, int64_t row, const std::string& number, std::string& out) const
    {
        out += "<row r=\"" + number + "\">";
        for (int index = 0; index < m_table.columnCount(); ++index) {
            const Column& column = m_table.column(index);
            const Value value = valueAt(*batch.chunks[index], column.type, row);
            if (isMissing(value))
                continue;
            if (const std::optional<double> serial = serialOf(value, column.type)) {
                std::format_to(std::back_inserter(out), R"(<c r="{}{}" s="{}"><v>{}</v></c>)",
                               m_letters[index], number, FirstColumn + index, *serial);
                continue;
            }
            const std::string text = spell(value, column.type);
            if (std::ssize(text) > longestCell && toQString(text).size() > longestCell)
                return refuse("Column %1 has a cell longer than Excel's limit of %2 characters. Save as CSV "
                              "or Parquet.",
                              column.name, grouped(longestCell));
            appendText(text, m_letters[index] + number, Text, out);
        }
        out += "</row>";
        return Status::OK();
    }

    const Table& m_table;
    std::vector<std::string> m_letters;
};

std::string links(std::initializer_list<std::pair<const char*, const char*>> targets)
{
    std::string list;
    for (const auto& [type, target] : targets)
        list +=
            std::format(R"(<Relationship Id="{0}" Type="{1}/{0}" Target="{2}"/>)", type, linkTypes, target);
    return std::format(R"(<Relationships xmlns="{}package/2006/relationships">{}</Relationships>)", schemas,
                       list);
}

std::string contentTypes()
{
    std::string list =
        R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)";
    for (const auto& [part, type] :
         {std::pair{"workbook", "sheet.main"}, {"worksheets/sheet1", "worksheet"}, {"styles", "styles"}})
        list += std::format(
            R"(<Override PartName="/xl/{}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
            part, type);
    return std::format(R"(<Types xmlns="{}package/2006/content-types">{}</Types>)", schemas, list);
}

} // namespace

Status writeXlsxFile(const Table& table, const QString& sheetName, arrow::io::OutputStream& out,
                     Progress& progress)
{
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\x00-\x1f])");
    if (table.rowCount() >= excel::sheetRows || table.columnCount() > excel::sheetColumns)
        return refuse("Excel's limit is %1 rows and %2 columns, and this has %3 and %4. Filter it, or save "
                      "as CSV or Parquet.",
                      grouped(excel::sheetRows - 1), grouped(excel::sheetColumns), grouped(table.rowCount()),
                      grouped(table.columnCount()));
    std::string name;
    appendEscaped(
        QString(sheetName.isEmpty() ? "Sheet1" : sheetName).replace(forbidden, "_").left(31).toStdString(),
        name);
    const auto fixed = [](const QString& part, const std::string& xml) {
        return ZipEntry{part, [xml](const WriteText& write) { return write(prolog + xml); }};
    };
    return writeZip(
        out,
        {fixed("[Content_Types].xml", contentTypes()),
         fixed("_rels/.rels", links({{"officeDocument", "xl/workbook.xml"}})),
         fixed(
             "xl/workbook.xml",
             std::format(
                 R"(<workbook {} xmlns:r="{}"><sheets><sheet name="{}" sheetId="1" r:id="worksheet"/></sheets></workbook>)",
                 mainSpace, linkTypes, name)),
         fixed("xl/_rels/workbook.xml.rels",
               links({{"worksheet", "worksheets/sheet1.xml"}, {"styles", "styles.xml"}})),
         fixed("xl/styles.xml", stylesOf(table)),
         {"xl/worksheets/sheet1.xml",
          [&](const WriteText& write) { return SheetWriter(table).write(write, progress); }}},
        ZipSize::Classic);
}

} // namespace casement
