#include "core/expr/function.h"
#include "core/expr/pattern.h"
#include "core/table/textorder.h"

#include <QRegularExpression>

namespace casement::expr {
namespace {

// Positions and lengths count characters, so no function cuts one in two. Only length() counts bytes.
using Characters = std::u32string;
constexpr size_t none = std::string_view::npos;

Characters charactersOf(std::string_view text)
{
    return toQString(text).toStdU32String();
}

std::string bytesOf(std::u32string_view characters)
{
    return QString::fromUcs4(characters.data(), std::ssize(characters)).toStdString();
}

std::string_view strip(std::string_view text)
{
    return trimEnd(text.substr(std::min(text.size(), text.find_first_not_of(' '))));
}

bool hasModifier(std::string_view modifiers, char letter)
{
    return std::ranges::any_of(modifiers, [&](char each) { return (each | 0x20) == letter; });
}

Characters comparable(std::string_view text, std::string_view modifiers)
{
    Characters characters = charactersOf(hasModifier(modifiers, 't') ? trimEnd(text) : text);
    if (hasModifier(modifiers, 'i'))
        std::ranges::transform(characters, characters.begin(),
                               [](char32_t c) { return QChar::toCaseFolded(c); });
    return characters;
}

Function::Builder givesCount(size_t (*rule)(const Row&))
{
    return givesNumber(ColumnType::Int64,
                       [rule](const Row& row) { return Number::ofInteger(static_cast<int64_t>(rule(row))); });
}

void properCase(const Row& row, std::string& out)
{
    const Characters breaks = row.count() > 1 ? charactersOf(row.text(1)) : U" /-(.\t";
    Characters text = charactersOf(row.text(0));
    bool starts = true;
    for (char32_t& c : text) {
        const bool isBreak = breaks.find(c) != none;
        c = std::exchange(starts, isBreak) ? QChar::toUpper(c) : QChar::toLower(c);
    }
    out += bytesOf(text);
}

void compress(const Row& row, std::string& out)
{
    const std::string_view modifiers = row.text(2);
    const Characters listed =
        row.text(1).empty() && modifiers.empty() ? U" " : comparable(row.text(1), modifiers);
    Characters text = charactersOf(row.text(0));
    std::erase_if(text, [&](char32_t c) {
        const bool named = listed.find(hasModifier(modifiers, 'i') ? QChar::toCaseFolded(c) : c) != none ||
                           (hasModifier(modifiers, 'd') && QChar::isDigit(c)) ||
                           (hasModifier(modifiers, 'a') && QChar::isLetter(c)) ||
                           (hasModifier(modifiers, 's') && QChar::isSpace(c)) ||
                           (hasModifier(modifiers, 'p') && (QChar::isPunct(c) || QChar::isSymbol(c)));
        return named != hasModifier(modifiers, 'k');
    });
    out += bytesOf(text);
}

/// Refuses modifier letters that would otherwise be passed over.
Function::Builder withModifiers(const char* known, Function::Builder build)
{
    return [known, build = std::move(build)](const Operands& operands) -> Result<NodePtr> {
        for (const NodePtr& operand : std::span(operands).subspan(std::min<size_t>(2, operands.size()))) {
            const std::string_view given =
                operand->isText() && operand->constant ? operand->constant->text(0) : "";
            if (!std::ranges::all_of(given, [&](char c) {
                    return c == ' ' || hasModifier(known, static_cast<char>(c | 0x20));
                }))
                return refuse("The modifiers here are the letters %1.", known);
        }
        return build(operands);
    };
}

void substring(const Row& row, std::string& out)
{
    const Characters text = charactersOf(row.text(0));
    const auto size = static_cast<double>(text.size());
    const double first = std::floor(row.real(1));
    const double length = row.realOr(2, size);
    if (first >= 1 && first <= size && length >= 1)
        out += bytesOf(std::u32string_view(text).substr(static_cast<size_t>(first) - 1,
                                                        static_cast<size_t>(std::min(length, size))));
}

/// The modifiers and the start come in either order. A negative start searches leftwards.
size_t find(const Row& row)
{
    std::string_view modifiers;
    double start = 1;
    for (size_t index = 2; index < row.count(); ++index) {
        if (row.isText(index))
            modifiers = row.text(index);
        else
            start = row.real(index);
    }
    const Characters text = comparable(row.text(0), modifiers);
    const Characters wanted = comparable(row.text(1), modifiers);
    if (wanted.empty() || !(std::abs(start) >= 1))
        return 0;
    const auto from = static_cast<size_t>(std::min(std::abs(start), 1e15)) - 1;
    return (start > 0 ? text.find(wanted, from) : text.rfind(wanted, from)) + 1;
}

size_t countOccurrences(const Row& row)
{
    const Characters text = comparable(row.text(0), row.text(2));
    const Characters wanted = comparable(row.text(1), row.text(2));
    size_t count = 0;
    for (size_t at = text.find(wanted); at != none && !wanted.empty();
         at = text.find(wanted, at + wanted.size()))
        ++count;
    return count;
}

std::vector<Characters> wordsOf(const Row& row, size_t delimiterArgument)
{
    const Characters text = charactersOf(trimEnd(row.text(0)));
    const Characters delimiters =
        row.count() > delimiterArgument ? charactersOf(row.text(delimiterArgument)) : U" !$%&()*+,-./;<^|";
    std::vector<Characters> words;
    for (size_t begin = text.find_first_not_of(delimiters); begin != none;) {
        const size_t end = text.find_first_of(delimiters, begin);
        words.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(delimiters, end);
    }
    return words;
}

void scan(const Row& row, std::string& out)
{
    const std::vector<Characters> words = wordsOf(row, 2);
    const double number = std::abs(row.real(1));
    if (number >= 1 && number <= static_cast<double>(words.size()))
        out += bytesOf(words[row.real(1) > 0 ? static_cast<size_t>(number) - 1
                                             : words.size() - static_cast<size_t>(number)]);
}

Result<NodePtr> matchExpression(const Operands& operands)
{
    static const QRegularExpression form(R"(^\s*m?([^\w\s])(.*)\1([imsxo]*)\s*$)",
                                         QRegularExpression::DotMatchesEverythingOption);
    const std::optional<Vector>& written = operands[0]->constant;
    const QRegularExpressionMatch parts = form.match(written ? toQString(written->text(0)) : QString());
    if (!parts.hasMatch())
        return refuse("prxmatch takes a pattern in quotes and slashes, such as '/^a.c/i'.");
    const QRegularExpression pattern("(?" + parts.captured(3).remove(u'o') + u')' + parts.captured(2));
    if (!pattern.isValid())
        return refuse("The pattern is wrong: %1.", pattern.errorString());
    return numberNode(ColumnType::Int64, operands, [pattern](const Row& row) {
        const QString text = toQString(row.text(1));
        const QRegularExpressionMatch match = pattern.match(text);
        return Number::ofInteger(match.hasMatch() ? text.left(match.capturedStart()).toUcs4().size() + 1 : 0);
    });
}

void joinStripped(const Row& row, std::string& out, size_t first, std::string_view separator)
{
    const size_t start = out.size();
    for (size_t index = first; index < row.count(); ++index) {
        if (const std::string_view part = strip(row.text(index)); !part.empty())
            out.append(out.size() > start ? separator : "").append(part);
    }
}

void translate(const Row& row, std::string& out)
{
    const Characters to = charactersOf(row.text(1));
    const Characters from = charactersOf(row.text(2));
    Characters text = charactersOf(row.text(0));
    for (char32_t& c : text) {
        if (const size_t at = from.find(c); at != none)
            c = at < to.size() ? to[at] : U' ';
    }
    out += bytesOf(text);
}

void replaceWords(const Row& row, std::string& out)
{
    QByteArray text(row.text(0));
    out += row.text(1).empty() ? text : text.replace(row.text(1), row.text(2));
}

void concatenate(const Row& row, std::string& out)
{
    for (size_t index = 0; index < row.count(); ++index)
        out += row.text(index);
}

void reverse(const Row& row, std::string& out)
{
    const Characters text = charactersOf(row.text(0));
    out += bytesOf(Characters(text.rbegin(), text.rend()));
}

void squeezeBlanks(const Row& row, std::string& out)
{
    std::ranges::unique_copy(row.text(0), std::back_inserter(out),
                             [](char a, char b) { return a == ' ' && b == ' '; });
}

} // namespace

std::vector<Function> textFunctions()
{
    const auto maps = [](std::string (*rule)(std::string_view)) {
        return givesText([rule](const Row& row, std::string& out) { out += rule(row.text(0)); });
    };
    using Text = std::string_view;
    return {
        {"upcase", "t", maps([](Text text) { return toQString(text).toUpper().toStdString(); })},
        {"lowcase", "t", maps([](Text text) { return toQString(text).toLower().toStdString(); })},
        {"propcase", "tT", givesText(properCase)},
        {"strip", "t", maps([](Text text) { return std::string(strip(text)); })},
        {"trim", "t",
         maps([](Text text) { return std::string(trimEnd(text).empty() ? " " : trimEnd(text)); })},
        {"left", "t", maps([](Text text) {
             return std::string(text.substr(std::min(text.size(), text.find_first_not_of(' '))));
         })},
        {"compbl", "t", givesText(squeezeBlanks)},
        {"compress", "tTT", withModifiers("kdaispt", givesText(compress))},

        {"length", "t",
         givesCount([](const Row& row) { return std::max<size_t>(1, trimEnd(row.text(0)).size()); })},
        {"lengthn", "t", givesCount([](const Row& row) { return trimEnd(row.text(0)).size(); })},
        {"klength", "t", givesCount([](const Row& row) {
             return std::max<size_t>(1, charactersOf(trimEnd(row.text(0))).size());
         })},

        {"substr", "tnN", givesText(substring)},
        {"index", "tt", givesCount(find)},
        {"find", "ttAA", withModifiers("it", givesCount(find))},
        {"count", "ttT", withModifiers("it", givesCount(countOccurrences))},
        {"scan", "tnT", givesText(scan)},
        {"countw", "tT", givesCount([](const Row& row) { return wordsOf(row, 1).size(); })},
        {"prxmatch", "tt", matchExpression},
        {"soundex", "t", maps(soundex)},

        {"cat", "s*", givesText(concatenate)},
        {"cats", "s*", givesText([](const Row& row, std::string& out) { joinStripped(row, out, 0, ""); })},
        {"catx", "ts*",
         givesText([](const Row& row, std::string& out) { joinStripped(row, out, 1, row.text(0)); })},
        {"tranwrd", "ttt", givesText(replaceWords)},
        {"translate", "ttt", givesText(translate)},
        {"reverse", "t", givesText(reverse)},
    };
}

} // namespace casement::expr
