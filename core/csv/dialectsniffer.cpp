#include "core/csv/dialectsniffer.h"

#include "core/base/textsearch.h"
#include "core/csv/sample.h"

#include <algorithm>

namespace casement::csv {
namespace {

constexpr size_t npos = std::string_view::npos;

/// In order of preference.
constexpr std::string_view usualDelimiters = ",;\t|";
/// These also occur in ordinary text, so they must be in the first line and divide nearly every row alike.
constexpr std::string_view rareDelimiters[] = {"||", "::", "\x01", "\x1f", "^", "~", "¦", "§", ":", "#", " "};

bool isUsual(const std::string& delimiter)
{
    return delimiter.size() == 1 && usualDelimiters.find(delimiter.front()) != npos;
}

/// From 0 to 1: how much a field looks like one whole cell.
double cleanliness(const Field& field, const Dialect& dialect)
{
    const std::string_view text = trimBlanks(field.text);
    if (field.quoted || kindOf(text) != CellKind::Text)
        return 1;
    const auto isQuote = [](char c) { return c == '"' || c == '\''; };
    if (text.front() == '"' || text.back() == '"' || (isQuote(text.front()) && text.size() > 1))
        return 0.2;
    double score = 0.9;
    for (size_t at = text.find_first_of(usualDelimiters); at != npos;
         at = text.find_first_of(usualDelimiters, at + 1)) {
        const bool punctuation = text[at] != '\t' && at + 1 < text.size() && text[at + 1] == ' ';
        const bool decimalComma = text[at] == ',' && dialect.delimiter != "," && at > 0 &&
                                  at + 1 < text.size() && isDigit(text[at - 1]) && isDigit(text[at + 1]);
        score = std::min(score, punctuation ? 0.7 : decimalComma ? 0.45 : text[at] == '\t' ? 0.2 : 0.35);
    }
    return score;
}

/// What a sample looks like under one dialect.
struct Trial {
    Dialect dialect;
    Sample sample;
    std::vector<const Row*> rows;

    Trial(std::string_view text, Dialect tried)
        : dialect(std::move(tried)), sample(Sample::of(text, dialect, 0))
    {
        for (const bool comments : {false, true}) {
            if (comments && !rows.empty())
                break;
            for (const Row& row : sample.rows) {
                if (!row.isBlank() && startsLikeComment(row) == comments)
                    rows.push_back(&row);
            }
        }
    }

    template <typename Test>
    double shareOfRows(Test test) const
    {
        return rows.empty() ? 0
                            : static_cast<double>(std::ranges::count_if(rows, test)) /
                                  static_cast<double>(rows.size());
    }

    template <typename Measure>
    double meanOfCells(Measure measure) const
    {
        double sum = 0;
        double count = 0;
        for (const Row* row : rows) {
            for (const Field& field : row->fields) {
                if (!field.quoted && trimBlanks(field.text).empty())
                    continue;
                sum += measure(field);
                ++count;
            }
        }
        return count > 0 ? sum / count : 0;
    }

    double evenness() const
    {
        return shareOfRows([&](const Row* row) { return row->fields.size() == sample.width; });
    }
    double valueShare() const
    {
        return meanOfCells([](const Field& field) { return isValue(kindOf(field.text)) ? 1 : 0; });
    }

    double score() const
    {
        const double divided = shareOfRows([](const Row* row) { return row->fields.size() > 1; });
        const double stray = shareOfRows([](const Row* row) { return row->strayQuote; });
        const double clean = meanOfCells([&](const Field& field) { return cleanliness(field, dialect); });
        const double breadth = 1 - 0.25 / static_cast<double>(sample.width);
        const double order = (evenness() + divided) / 2;
        return order * order * clean * breadth * (1 - stray / 2);
    }

    /// One column of "Smith, John" or "3,40" is not two under a title.
    bool isLoneColumn() const
    {
        if (sample.width == 1)
            return true;
        if (rows.front()->fields.size() > 1 || dialect.delimiter != ",")
            return false;
        const auto readsAsOneCell = [](const Row* row) {
            const auto isProse = [](const Field& field) {
                return !field.quoted && *(field.text.data() - 1) == ' ' &&
                       kindOf(field.text) == CellKind::Text;
            };
            return isValue(kindOf(withoutLineEnd(row->raw))) ||
                   std::all_of(row->fields.begin() + 1, row->fields.end(), isProse);
        };
        return shareOfRows(readsAsOneCell) == 1;
    }

    bool isPlausible() const
    {
        if (rows.empty() || isLoneColumn())
            return false;
        if (isUsual(dialect.delimiter))
            return true;
        const auto isOneValue = [](const Row* row) { return isValue(kindOf(withoutLineEnd(row->raw))); };
        const bool inProse = dialect.delimiter == " " || dialect.delimiter == ":" || dialect.delimiter == "#";
        const bool quoted = meanOfCells([](const Field& field) { return field.quoted ? 1 : 0; }) > 0.05;
        if (dialect.delimiter == " " && quoted)
            return true;
        if (dialect.mergeDelimiters && evenness() >= 0.6 && sample.width >= 3 && valueShare() >= 0.5)
            return true;
        if (rows.front()->fields.size() == 1 || evenness() < 0.85 ||
            (rows.front()->fields.size() != sample.width && sample.width < 3))
            return false;
        // A header of words over rows that are each one value, such as a date and a time, is one column.
        if (shareOfRows(isOneValue) >= 0.5 &&
            (dialect.delimiter != " " || sample.width < 3 || evenness() < 1))
            return false;
        return !inProse || valueShare() >= 0.15 || (sample.width >= 3 && rows.size() >= 4 && evenness() == 1);
    }
};

std::string_view firstTableLine(std::string_view text)
{
    while (!text.empty()) {
        const std::string_view line = text.substr(0, lengthOfLines(text, 1));
        if (!line.starts_with('#') && line.find_first_not_of(" \t\r\n") != npos)
            return withoutLineEnd(line);
        text.remove_prefix(line.size());
    }
    return {};
}

std::vector<Dialect> candidates(std::string_view text, const Dialect& base, const ImportOptions& options)
{
    std::vector<std::string> delimiters;
    if (options.delimiter) {
        delimiters.push_back(*options.delimiter);
    } else {
        for (const char delimiter : usualDelimiters) {
            if (text.find(delimiter) != npos)
                delimiters.emplace_back(1, delimiter);
        }
        for (const std::string_view delimiter : rareDelimiters) {
            const bool aligned = delimiter == " " && text.find("   ") != npos;
            if (aligned || firstTableLine(text).find(delimiter) != npos)
                delimiters.emplace_back(delimiter);
        }
    }

    std::vector<Dialect> dialects;
    for (const std::string& delimiter : delimiters) {
        Dialect dialect = base;
        dialect.delimiter = delimiter;
        dialects.push_back(dialect);
        if (delimiter == " " && !options.mergeDelimiters && text.find("  ") != npos) {
            dialect.mergeDelimiters = true;
            dialects.insert(dialects.end() - 1, dialect);
        }
        dialect = dialects.back();
        dialect.quote = '\'';
        const bool singleQuoted =
            text.find('\'') != npos &&
            (text.starts_with('\'') || text.find(delimiter + '\'') != npos || text.find("\n'") != npos);
        if (!options.quote && singleQuoted)
            dialects.push_back(dialect);
    }
    return dialects;
}

/// An apostrophe is a quote only if it wraps cells, and more of them than double quotes do.
bool quotesEnough(const Trial& trial, std::string_view text)
{
    Dialect usual = trial.dialect;
    usual.quote = '"';
    const auto quotedShare = [](const Trial& each) {
        return each.meanOfCells([](const Field& field) { return field.quoted ? 1 : 0; });
    };
    return quotedShare(trial) > std::max(0.02, quotedShare(Trial(text, usual)));
}

/// Backslashes escape if the rows are sounder that way: "C:\parts\" and "6\" bolt" each work one way only.
char sniffEscape(std::string_view text, Dialect dialect)
{
    if (text.find(std::string{'\\', dialect.quote}) == npos && text.find('\\' + dialect.delimiter) == npos)
        return '\0';
    const auto soundness = [&](char escape) {
        dialect.escape = escape;
        const Trial trial(text, dialect);
        return std::ranges::count_if(trial.rows,
                                     [&](const Row* row) {
                                         return row->strayQuote || row->fields.size() != trial.sample.width;
                                     }) *
                   -2 +
               (trial.rows.size() > 1 ? 1 : 0);
    };
    return soundness('\\') > soundness('\0') ? '\\' : '\0';
}

/// A header that ends in a run of another delimiter was padded by a spreadsheet, and so are its rows.
char sniffPadding(std::string_view text, const Dialect& dialect)
{
    const std::string_view line = firstTableLine(text);
    for (const char mark : {',', ';'}) {
        if (!dialect.delimiter.starts_with(mark) && line.ends_with(std::string(2, mark)))
            return mark;
    }
    return '\0';
}

bool hasSpaceAfterDelimiters(std::string_view text, Dialect dialect)
{
    dialect.stripBlanks = false;
    const auto isSpaced = [](const Field& field) {
        return field.quoted ? *(field.text.data() - 2) == ' ' : field.text.starts_with(' ');
    };
    const Trial trial(text, dialect);
    return trial.rows.size() > 2 && trial.sample.width > 1 && dialect.delimiter != " " &&
           trial.shareOfRows([&](const Row* row) {
               return std::all_of(row->fields.begin() + 1, row->fields.end(), isSpaced);
           }) == 1;
}

/// A delimiter that splits no cell of a lone column.
std::string harmlessDelimiter(std::string_view text, Dialect dialect)
{
    for (const char delimiter : usualDelimiters) {
        dialect.delimiter = delimiter;
        if (Trial(text, dialect).shareOfRows([](const Row* row) { return row->fields.size() > 1; }) == 0)
            return dialect.delimiter;
    }
    return ",";
}

} // namespace

Dialect sniffDialect(std::string_view text, const ImportOptions& options)
{
    Dialect best{.delimiter = options.delimiter.value_or(","),
                 .mergeDelimiters = options.mergeDelimiters.value_or(false),
                 .quote = options.quote.value_or('"'),
                 .escape = options.escape.value_or('\0')};
    const std::vector<Dialect> dialects = candidates(text, best, options);
    const std::string_view firstLine = firstTableLine(text);
    const bool obvious = dialects.size() == 1 && isUsual(dialects.front().delimiter) &&
                         firstLine.find(dialects.front().delimiter) != npos;
    double bestScore = 0;
    for (const Dialect& dialect : dialects) {
        if (obvious) {
            best = dialect;
            break;
        }
        const Trial trial(text, dialect);
        if ((!options.delimiter && !trial.isPlausible()) ||
            (dialect.quote == '\'' && !options.quote && !quotesEnough(trial, text)))
            continue;
        const double score =
            trial.score() * (isUsual(dialect.delimiter) || dialect.delimiter == "||" ? 1 : 0.8);
        if (score > bestScore) {
            bestScore = score;
            best = dialect;
        }
    }
    if (!obvious && bestScore == 0 && !options.delimiter)
        best.delimiter = harmlessDelimiter(text, best);
    if (!options.escape)
        best.escape = sniffEscape(text, best);
    if (best.escape == best.quote)
        best.escape = '\0';
    best.padding = options.allText ? '\0' : sniffPadding(text, best);
    best.stripBlanks = options.stripBlanks;
    best.spaceAfterDelimiter =
        !options.stripBlanks && !options.given.contains("stripBlanks") && hasSpaceAfterDelimiters(text, best);
    return best;
}

} // namespace casement::csv
