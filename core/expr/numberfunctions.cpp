#include "core/expr/function.h"

#include <QtNumeric>

namespace casement::expr {
namespace {

/// The result has the type of the arguments.
Function::Builder givesAlike(NumberRule rule)
{
    return [rule = std::move(rule)](const Operands& operands) {
        return numberNode(commonType(operands), operands, rule);
    };
}

/// The result is an integer if all arguments are, and a double if not.
Function::Builder givesPlain(NumberRule rule)
{
    return [rule = std::move(rule)](const Operands& operands) {
        return numberNode(std::ranges::all_of(operands, &Node::isWhole) ? ColumnType::Int64
                                                                        : ColumnType::Double,
                          operands, rule);
    };
}

Function::Builder givesReal(double (*rule)(double))
{
    return givesNumber(ColumnType::Double,
                       [rule](const Row& row) { return Number::ofReal(rule(row.real(0))); });
}

/// SAS takes a value within 1e-12 of an integer for that integer.
Function::Builder givesRounded(double (*rule)(double))
{
    return givesPlain([rule](const Row& row) {
        const Number number = row.number(0);
        const double nearest = std::round(number.real);
        return number.exact
                   ? number
                   : Number::ofReal((std::abs(number.real - nearest) < 1e-12 ? nearest : rule(number.real)) +
                                    0.0);
    });
}

int64_t missingCount(const Row& row)
{
    int64_t count = 0;
    for (size_t index = 0; index < row.count(); ++index)
        count += row.isMissing(index) ? 1 : 0;
    return count;
}

int64_t presentCount(const Row& row)
{
    return static_cast<int64_t>(row.count()) - missingCount(row);
}

/// Folds the arguments that are not missing.
template <typename Step>
Number fold(const Row& row, Step step)
{
    Number result;
    for (size_t index = 0; index < row.count(); ++index) {
        if (const Number next = row.number(index); !next.missing)
            result = result.missing ? next : step(result, next);
    }
    return result;
}

Number sum(const Row& row)
{
    return fold(row, [](const Number& a, const Number& b) {
        int64_t total = 0;
        return a.exact && b.exact && !qAddOverflow(a.integer, b.integer, &total)
                   ? Number::ofInteger(total)
                   : Number::ofReal(a.real + b.real);
    });
}

NumberRule extreme(int wantedOrder)
{
    return [=](const Row& row) {
        return fold(row, [=](const Number& a, const Number& b) {
            return compareNumbers(a, b) == wantedOrder ? a : b;
        });
    };
}

Number absolute(const Row& row)
{
    const Number number = row.number(0);
    return number.exact && number.integer != INT64_MIN ? Number::ofInteger(std::abs(number.integer))
                                                       : Number::ofReal(std::abs(number.real));
}

Number remainder(const Row& row)
{
    const Number dividend = row.number(0);
    const Number divisor = row.number(1);
    if (dividend.exact && divisor.exact && divisor.integer != 0)
        return Number::ofInteger(divisor.integer == -1 ? 0 : dividend.integer % divisor.integer);
    // mod(0.3, 0.1) is 0, though the doubles leave almost 0.1.
    const double rest = std::fmod(dividend.real, divisor.real);
    const double share = std::abs(rest / divisor.real);
    const bool noise = divisor.real != std::floor(divisor.real) &&
                       (share > 1 - 1e-12 || (share < 1e-12 && rest != dividend.real));
    return Number::ofReal(noise ? 0 : rest + 0.0);
}

Number roundToUnit(const Row& row)
{
    const Number number = row.number(0);
    const Number unit = row.count() > 1 ? row.number(1) : Number::ofInteger(1);
    if (unit.missing || unit.real <= 0)
        return {};
    if (number.exact && unit.exact) {
        const int64_t rest = number.integer % unit.integer;
        const int64_t step = std::abs(rest) < unit.integer - std::abs(rest) ? 0
                             : rest < 0                                     ? -unit.integer
                                                                            : unit.integer;
        if (int64_t rounded = 0; !qAddOverflow(number.integer - rest, step, &rounded))
            return Number::ofInteger(rounded);
    }
    // Scaling by 100 instead of 0.01, and a nudge of a few bits, round 1.005 as its digits say.
    const double inverse = std::round(1 / unit.real);
    const bool fractional = unit.real < 1 && std::abs(inverse * unit.real - 1) < 1e-14;
    const double units = fractional ? number.real * inverse : number.real / unit.real;
    if (std::abs(units) >= 0x1p52)
        return number;
    const double rounded = std::round(std::abs(units) < 1e12 ? units * (1 + 4e-16) : units) + 0.0;
    return Number::ofReal(fractional ? rounded / inverse : rounded * unit.real);
}

size_t chosenArgument(const Row& row)
{
    return row.isMissing(0) && row.count() > 3 ? 3 : row.number(0).isTrue() ? 1 : 2;
}

size_t firstPresent(const Row& row)
{
    size_t index = 0;
    while (index + 1 < row.count() && row.isMissing(index))
        ++index;
    return index;
}

Result<NodePtr> chooseNumber(const Operands& operands)
{
    return numberNode(commonType(std::span(operands).subspan(1)), operands,
                      [](const Row& row) { return row.number(chosenArgument(row)); });
}

} // namespace

std::vector<Function> numberFunctions()
{
    const auto counts = [](int64_t (*rule)(const Row&)) {
        return givesNumber(ColumnType::Int64,
                           [rule](const Row& row) { return Number::ofInteger(rule(row)); });
    };
    return {
        {"missing", "a", counts(missingCount)},
        {"n", "n*", counts(presentCount)},
        {"nmiss", "n*", counts(missingCount)},
        {"cmiss", "a*", counts(missingCount)},
        {"coalesce", "n*", givesAlike([](const Row& row) { return row.number(firstPresent(row)); })},
        {"coalescec", "t*",
         givesText([](const Row& row, std::string& out) { out += row.text(firstPresent(row)); })},
        {"ifn", "nnnN", chooseNumber},
        {"ifc", "nttT",
         givesText([](const Row& row, std::string& out) { out += row.text(chosenArgument(row)); })},

        {"abs", "n", givesPlain(absolute)},
        {"sqrt", "n", givesReal([](double x) { return std::sqrt(x); })},
        {"exp", "n", givesReal([](double x) { return std::exp(x); })},
        {"log", "n", givesReal([](double x) { return std::log(x); })},
        {"log10", "n", givesReal([](double x) { return std::log10(x); })},
        {"sign", "n",
         givesNumber(ColumnType::Int64,
                     [](const Row& row) {
                         return row.isMissing(0)
                                    ? Number()
                                    : Number::ofInteger(compareNumbers(row.number(0), Number::ofInteger(0)));
                     })},
        {"int", "n", givesRounded([](double x) { return std::trunc(x); })},
        {"ceil", "n", givesRounded([](double x) { return std::ceil(x); })},
        {"floor", "n", givesRounded([](double x) { return std::floor(x); })},
        {"round", "nN", givesPlain(roundToUnit)},
        {"mod", "nn", givesPlain(remainder)},

        {"sum", "n*", givesPlain(sum)},
        {"mean", "n*",
         givesNumber(ColumnType::Double,
                     [](const Row& row) {
                         return Number::ofReal(sum(row).real / static_cast<double>(presentCount(row)));
                     })},
        {"min", "n*", givesAlike(extreme(-1))},
        {"max", "n*", givesAlike(extreme(1))},
    };
}

} // namespace casement::expr
