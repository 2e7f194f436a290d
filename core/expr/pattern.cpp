#include "core/expr/pattern.h"

#include "core/base/textsearch.h"
#include "core/expr/rowwise.h"
#include "core/table/textorder.h"

namespace casement::expr {
namespace {

size_t firstCharacterSize(std::string_view text)
{
    size_t size = 1;
    while (size < text.size() && (text[size] & 0xc0) == 0x80)
        ++size;
    return size;
}

/// Only the last % is ever tried again, so the time is at most the product of the lengths.
bool isLike(std::string_view text, std::string_view pattern, std::string_view escape)
{
    std::optional<std::string_view> afterPercent;
    std::string_view retry;
    while (!text.empty() || !pattern.empty()) {
        const bool escaped = !escape.empty() && pattern.size() > escape.size() && pattern.starts_with(escape);
        pattern.remove_prefix(escaped ? escape.size() : 0);
        if (!escaped && pattern.starts_with('%')) {
            pattern.remove_prefix(1);
            if (pattern.empty())
                return true;
            afterPercent = pattern;
            retry = text;
        } else if (const bool any = !escaped && pattern.starts_with('_');
                   !text.empty() && (any || pattern.starts_with(text.front()))) {
            text.remove_prefix(any ? firstCharacterSize(text) : 1);
            pattern.remove_prefix(1);
        } else if (afterPercent && !retry.empty()) {
            retry.remove_prefix(firstCharacterSize(retry));
            text = retry;
            pattern = *afterPercent;
        } else {
            return false;
        }
    }
    return true;
}

/// One search runs on across the rows, until it finds something.
Vector searchAsOneText(const Vector& texts, std::string_view wanted)
{
    const std::string_view all = texts.allText;
    size_t found = findText(all, wanted);
    return truthsOf(texts.size, [&, cells = texts.as<std::string_view>()](size_t row) {
        if (cells[row].empty())
            return false;
        const size_t begin = cells[row].data() - all.data();
        if (found < begin)
            found = findText(all, wanted, begin);
        return found != all.npos && found + wanted.size() <= begin + cells[row].size();
    });
}

} // namespace

Result<NodePtr> likeNode(Operands operands)
{
    if (operands.size() > 2) {
        const std::optional<Vector>& escape = operands[2]->constant;
        if (!escape || escape->text(0).size() != firstCharacterSize(escape->text(0)))
            return refuse("ESCAPE takes one character in quotes.");
    }
    return testNode(std::move(operands),
                    [](const Row& row) { return isLike(trimEnd(row.text(0)), row.text(1), row.text(2)); });
}

Result<NodePtr> containsNode(Operands operands)
{
    return kernelNode(ColumnType::Int64, std::move(operands), [](std::span<const Vector> values) {
        const Vector& texts = values[0];
        const auto wanted = [&](size_t row) {
            return values[1].text(row).empty() ? " " : values[1].text(row);
        };
        if (values[1].size == 1 && !texts.allText.empty())
            return searchAsOneText(texts, wanted(0));
        return truthsOf(commonSize(values), [&](size_t row) {
            return findText(texts.text(row), wanted(row)) != std::string_view::npos;
        });
    });
}

Result<NodePtr> soundsLikeNode(Operands operands)
{
    return testNode(std::move(operands),
                    [](const Row& row) { return soundex(row.text(0)) == soundex(row.text(1)); });
}

std::string soundex(std::string_view text)
{
    // By letter. A vowel (0) separates equal digits, and H and W (-) do not.
    constexpr std::string_view digits = "0123012-02245501262301-202";
    std::string code;
    char previous = '0';
    for (const char c : text) {
        const char letter = static_cast<char>(c & ~0x20);
        if (letter < 'A' || letter > 'Z')
            continue;
        const char digit = digits[letter - 'A'];
        if (code.empty())
            code += letter;
        else if (digit > '0' && digit != previous)
            code += digit;
        previous = digit == '-' ? previous : digit;
    }
    return code;
}

} // namespace casement::expr
