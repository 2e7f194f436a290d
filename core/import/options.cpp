#include "core/import/options.h"

#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/expr/compose.h"
#include "core/source/encoding.h"
#include "core/table/format.h"

#include <QLocale>

namespace casement {
namespace {

const QStringList dateOrderNames{"MDY", "DMY", "YMD"};
const QMap<QString, QString> casTypeNames{{"char", "varchar"}, {"int32", "int64"}};

const Parameters& columnParameters()
{
    using P = Parameter;
    static const Parameters parameters{
        P::text("name", "The column's name in the file.").needed(),
        P::text("rename", "Its name in the table."),
        P::choice("type", "Its type. A cell that does not fit is missing, and a problem.",
                  typeNames() + casTypeNames.keys()),
        P::text("label", "A description, shown under the name."),
        P::text("format", "A display format, such as DOLLAR12.2 or DATE9."),
        P::flag("drop", "Leave the column out."),
        P::count("length", "Accepted from CAS scripts. Text is never cut."),
    };
    return parameters;
}

Result<std::string> readDelimiter(const QString& text)
{
    std::string delimiter = sameName(text, u"\\t") ? "\t" : text.toStdString();
    for (const auto& [name, meant] : namedDelimiters()) {
        if (sameName(name, text))
            delimiter = meant.toStdString();
    }
    if (delimiter.empty() || delimiter.find_first_of({"\r\n\0", 3}) != std::string::npos)
        return refuse("delimiter takes one or more characters other than line ends, or a name such as tab.");
    return delimiter;
}

Status readMark(const Arguments& arguments, const QString& name, std::optional<char>& mark)
{
    if (!arguments.has(name))
        return Status::OK();
    const QString text = arguments.text(name);
    const bool none = text.isEmpty() || sameName(text, u"none");
    if (!none && (text.size() != 1 || text.front() <= u' ' || text.front() > u'~'))
        return refuse("%1 takes one ASCII character, or none, not \"%2\".", name, excerpt(text));
    mark = none ? '\0' : text.front().toLatin1();
    return Status::OK();
}

Status readDialect(const Arguments& arguments, ImportOptions& options)
{
    if (arguments.has("encoding")) {
        ARROW_ASSIGN_OR_RAISE(options.encoding, findEncoding(arguments.text("encoding")));
    }
    if (arguments.has("delimiter")) {
        ARROW_ASSIGN_OR_RAISE(options.delimiter, readDelimiter(arguments.text("delimiter")));
    }
    ARROW_RETURN_NOT_OK(readMark(arguments, "quote", options.quote));
    ARROW_RETURN_NOT_OK(readMark(arguments, "escape", options.escape));
    ARROW_RETURN_NOT_OK(readMark(arguments, "comment", options.comment));
    for (const char mark : {options.quote.value_or('"'), options.escape.value_or('\0')}) {
        if (options.delimiter && options.delimiter->find(mark) != std::string::npos)
            return refuse("The delimiter must differ from the quote and the escape.");
    }
    return Status::OK();
}

Status readNotation(const Arguments& arguments, ImportOptions& options)
{
    if (arguments.has("dateOrder"))
        options.dateOrder = static_cast<DateOrder>(dateOrderNames.indexOf(arguments.text("dateOrder")));
    if (!arguments.has("locale"))
        return Status::OK();
    const QLocale locale(arguments.text("locale"));
    if (locale.language() == QLocale::C)
        return refuse("Unknown locale %1. Use a name such as en_US or de_DE.",
                      excerpt(arguments.text("locale")));
    options.decimalMark = locale.decimalPoint() == u',' ? ',' : '.';
    const QString pattern = locale.dateFormat(QLocale::ShortFormat);
    options.usualDateOrder =
        pattern.indexOf(u'd') < pattern.indexOf(u'M') ? DateOrder::DayFirst : DateOrder::MonthFirst;
    return Status::OK();
}

Result<ColumnChoice> readColumnChoice(const Arguments& var)
{
    ColumnChoice choice{var.text("name"),  var.text("rename"), {},
                        var.text("label"), var.text("format"), var.flag("drop")};
    if (var.has("type"))
        choice.type = typeNamed(casTypeNames.value(var.text("type"), var.text("type")));
    ARROW_RETURN_NOT_OK(Format::parse(choice.format));
    return choice;
}

} // namespace

const Parameters& ImportOptions::parameters()
{
    using P = Parameter;
    static const Parameters parameters{
        P::choice(
            "fileType",
            "The kind of file. Told by its content if not given. The last five load each file as one row.",
            fileTypeNames()),
        P::choice("archiveType", "The container that the file must be in. Told by its content if not given.",
                  {"auto", "none", "gzip", "gz", "zip", "tar", "zstd", "bzip2"}),
        P::textList("members",
                    "The members of an archive or folder to load, by path, name or a pattern with * and ?."),
        P::flag("multiFile", "Load all files of a folder as one table. A folder implies it."),
        P::flag("recurse",
                "Also load the files in subfolders. Media and partitioned folders do so if not told.", {}),
        P::text("encoding", "The text encoding, such as UTF-8, windows-1252 or Shift_JIS."),
        P::text("delimiter",
                "What separates the cells: any characters, or comma, semicolon, tab, pipe or space."),
        P::flag("mergeDelimiters", "Count a run of delimiters as one, as in columns aligned with spaces.",
                {}),
        P::text("quote", "The character around cells that hold delimiters or line breaks, or none."),
        P::text("escape",
                "The character before a quote that is part of a cell, or none if quotes are doubled."),
        P::text("comment", "The character that starts a comment line, or none."),
        P::count("skipRows", "How many lines above the header to set aside."),
        P::flag("getNames", "Whether the first row holds the column names.", {}),
        P::count("headerRows", "How many rows the column names take. They are joined with spaces."),
        P::flag("skipFooter", "Set aside notes and totals that follow a blank line at the end.", true),
        P::flag("stripBlanks", "Remove blanks around unquoted cells.", true),
        P::flag("allText", "Keep every cell as written: no types, no stripping."),
        P::text("locale",
                "Whose decimal mark the numbers use, such as en_US for 1,204.5 or de_DE for 1.204,5."),
        P::choice("dateOrder", "The order of month, day and year in dates such as 03/04/2024.",
                  dateOrderNames),
        P::textList("missingValues", "Further words that mean a missing value, in every column."),
        P::groupList("vars", "Settings for single columns.", columnParameters()),
        P::flag("addRowId", "Add the column rowId, which numbers the rows read from 1."),
        P::flag("showFile", "Add the column fileName, with the name of each row's file."),
        P::flag("showPath", "Add the column path, with that file's path in the archive or folder."),
        P::flag("showFullPath", "Add the column fullPath, with that file's path on disk."),
        P::count("guessingRows", "How many rows the preview reads. The table is the same for any value.",
                 1000)
            .alias("guessRows"),
        P::count("maxRows", "Stop after this many rows."),
        P::count("maxErrs", "Fail if there are more problems than this."),
        P::count("nThreads", "How many threads to use. All cores if not given."),
        P::count("blockSize",
                 "How many bytes a thread takes at a time. The table is the same for any value."),
        P::count("nRows", "Accepted from CAS scripts as a size hint. It limits nothing."),
        P::text("sheet", "A workbook's sheet, by name or number. The first with a table if not given."),
        P::text("range", "The cells of that sheet, such as A3:F200, A3 or B:D."),
        P::text("formatCatalog", "The .sas7bcat beside a SAS file that has its value labels."),
        P::choice("dataTransferMode", "Accepted from CAS scripts.", {"auto", "serial", "parallel"})
            .alias("dtm"),
        P::flag("contents", "For media, load each file's bytes too.", true),
        P::textList("fileExtList", "For media, the suffixes of the files to load."),
    };
    return parameters;
}

Result<ImportOptions> ImportOptions::from(const QVariantMap& given)
{
    ImportOptions options;
    ARROW_ASSIGN_OR_RAISE(options.given, checkArguments(given, parameters()));
    const Arguments arguments(options.given, parameters());
    const auto flagIfSet = [&](const QString& name) {
        return arguments.has(name) ? std::optional(arguments.flag(name)) : std::nullopt;
    };
    const auto countIfSet = [&](const QString& name) {
        return arguments.has(name) ? std::optional(arguments.count(name)) : std::nullopt;
    };
    const auto choiceIfSet = [&](const QString& name) {
        return arguments.text(name) == "auto" ? QString() : arguments.text(name);
    };

    options.fileType = choiceIfSet("fileType");
    options.archiveType = choiceIfSet("archiveType") == "gz" ? "gzip" : choiceIfSet("archiveType");
    options.members = arguments.textList("members");
    options.recurse = flagIfSet("recurse");
    options.sheet = arguments.text("sheet");
    options.range = arguments.text("range");
    options.formatCatalog = arguments.text("formatCatalog");
    options.contents = arguments.flag("contents");
    options.fileExtList = arguments.textList("fileExtList");

    ARROW_RETURN_NOT_OK(readDialect(arguments, options));
    options.mergeDelimiters = flagIfSet("mergeDelimiters");
    options.skipRows = countIfSet("skipRows");
    options.getNames = flagIfSet("getNames");
    options.headerRows = countIfSet("headerRows");
    options.skipFooter = arguments.flag("skipFooter");
    options.allText = arguments.flag("allText");
    options.stripBlanks = flagIfSet("stripBlanks").value_or(!options.allText);

    ARROW_RETURN_NOT_OK(readNotation(arguments, options));
    for (const QString& word : arguments.textList("missingValues"))
        options.missingValues.push_back(word.toStdString());
    for (const Arguments& var : arguments.groupList("vars")) {
        ARROW_ASSIGN_OR_RAISE(options.vars.emplace_back(), readColumnChoice(var));
    }

    options.addRowId = arguments.flag("addRowId");
    options.showFile = arguments.flag("showFile");
    options.showPath = arguments.flag("showPath");
    options.showFullPath = arguments.flag("showFullPath");

    options.guessingRows = std::max<int64_t>(1, arguments.count("guessingRows"));
    options.maxRows = countIfSet("maxRows");
    options.maxErrs = countIfSet("maxErrs");
    constexpr int64_t mostThreads = 256;
    constexpr int64_t largestBlock = int64_t{64} << 20;
    const int64_t threads = arguments.count("nThreads");
    options.threads = threads == 0 ? coreCount() : static_cast<int>(std::min(threads, mostThreads));
    if (arguments.count("blockSize") > 0)
        options.blockSize = std::min(arguments.count("blockSize"), largestBlock);
    return options;
}

QString dateOrderName(DateOrder order)
{
    return dateOrderNames[static_cast<int>(order)];
}

QSet<QString> ImportOptions::neededColumns() const
{
    QSet<QString> keys;
    for (const QString& name : keep.isEmpty() ? keep : keep + expr::namesIn(where))
        keys.insert(nameKey(name));
    return keys;
}

const QList<std::pair<QString, QString>>& namedDelimiters()
{
    static const QList<std::pair<QString, QString>> named{
        {"comma", ","}, {"semicolon", ";"}, {"tab", "\t"}, {"pipe", "|"}, {"space", " "}};
    return named;
}

} // namespace casement
