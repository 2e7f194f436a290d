#include "core/expr/vector.h"

#include "core/table/chunkbuilder.h"
#include "core/table/textorder.h"

namespace casement::expr {
namespace {

template <typename T>
void borrow(Vector& vector, const T* items)
{
    vector.items = {std::shared_ptr<const void>(), items};
}

template <typename To, typename From>
Vector converted(const Vector& numbers, Vector::Kind kind)
{
    Vector result{kind, numbers.size, nullptr, numbers.missing};
    std::copy_n(numbers.as<From>(), numbers.size, result.allocate<To>());
    return result;
}

} // namespace

MissingCode* Vector::allocateMissing()
{
    const auto codes = std::make_shared<MissingCode[]>(size);
    missing = codes;
    return codes.get();
}

Vector Vector::of(const Number& number)
{
    Vector result{number.exact || number.missing ? Kind::Integer : Kind::Real, 1};
    if (result.kind == Kind::Integer)
        *result.allocate<int64_t>() = number.integer;
    else
        *result.allocate<double>() = number.real;
    if (number.missing)
        *result.allocateMissing() = number.missing;
    return result;
}

Vector Vector::of(std::string_view text)
{
    TextCollector texts;
    texts.bytes() = text;
    texts.endText();
    return texts.finish();
}

Vector Vector::of(const arrow::ArrayData& chunk, ColumnType type)
{
    const bool whole = isWhole(type);
    Vector result{type == ColumnType::Varchar ? Kind::Text
                  : whole                     ? Kind::Integer
                                              : Kind::Real,
                  static_cast<size_t>(chunk.length)};
    if (type == ColumnType::Varchar) {
        const TextCells cells(chunk);
        auto* const out = result.allocate<std::string_view>();
        for (int64_t row = 0; row < chunk.length; ++row)
            out[row] = cells[row];
        if (const auto* offsets = chunk.GetValues<int32_t>(1); !isCoded(chunk) && chunk.length > 0)
            result.allText = {chunk.GetValues<char>(2, offsets[0]),
                              static_cast<size_t>(offsets[chunk.length] - offsets[0])};
        return result;
    }
    if (isNumeric(type)) {
        borrow(result, chunk.GetValues<int64_t>(1));
    } else if (type == ColumnType::Date) {
        std::ranges::transform(std::span(chunk.GetValues<int32_t>(1), result.size),
                               result.allocate<int64_t>(),
                               [](int32_t day) { return sasNumber(day, ColumnType::Date).integer; });
    } else {
        std::ranges::transform(std::span(chunk.GetValues<int64_t>(1), result.size), result.allocate<double>(),
                               [&](int64_t micros) { return sasNumber(micros, type).real; });
    }
    if (chunk.GetNullCount() > 0) {
        MissingCode* const codes = result.allocateMissing();
        for (int64_t row = 0; row < chunk.length; ++row)
            codes[row] = missingCodeAt(chunk, type, row);
    }
    return result;
}

size_t commonSize(std::span<const Vector> vectors)
{
    size_t size = 1;
    for (const Vector& vector : vectors)
        size = std::max(size, vector.size);
    return size;
}

Vector asReals(const Vector& numbers)
{
    return numbers.kind == Vector::Kind::Real
               ? numbers
               : converted<double, int64_t>(asIntegers(numbers), Vector::Kind::Real);
}

Vector asIntegers(const Vector& numbers)
{
    return numbers.kind == Vector::Kind::Truth ? converted<int64_t, uint8_t>(numbers, Vector::Kind::Integer)
                                               : numbers;
}

Vector asTruths(const Vector& values)
{
    if (values.kind == Vector::Kind::Truth)
        return values;
    if (values.kind == Vector::Kind::Text)
        return truthsOf(values.size, [&](size_t row) { return !trimEnd(values.text(row)).empty(); });
    return truthsOf(values.size, [&](size_t row) { return values.number(row).isTrue(); });
}

Result<Vector> NumberCollector::finish() const
{
    const bool exact = m_whole && std::ranges::all_of(m_numbers, [](const Number& each) {
                           return each.exact || each.missing;
                       });
    Vector result{exact ? Vector::Kind::Integer : Vector::Kind::Real, m_numbers.size()};
    if (exact) {
        std::ranges::transform(m_numbers, result.allocate<int64_t>(), &Number::integer);
    } else {
        if (m_whole && std::ranges::any_of(m_numbers, [](const Number& each) {
                return each.exact && !fitsDouble(each.integer);
            }))
            return refuse("A result is too large for int64. To compute in doubles, multiply by 1.0 first.");
        std::ranges::transform(m_numbers, result.allocate<double>(), &Number::real);
    }
    if (std::ranges::any_of(m_numbers, &Number::missing))
        std::ranges::transform(m_numbers, result.allocateMissing(), &Number::missing);
    return result;
}

Vector TextCollector::finish()
{
    struct Store {
        std::string bytes;
        std::vector<std::string_view> texts;
    };
    const auto store = std::make_shared<Store>(std::move(m_bytes));
    store->texts.reserve(m_ends.size());
    size_t begin = 0;
    for (const size_t end : m_ends) {
        store->texts.emplace_back(store->bytes.data() + begin, end - begin);
        begin = end;
    }
    return {Vector::Kind::Text, m_ends.size(), {store, store->texts.data()}};
}

Result<Chunk> toChunk(const Vector& values, ColumnType type, int64_t rows)
{
    ChunkBuilder builder(type);
    for (int64_t row = 0; row < rows; ++row) {
        if (type == ColumnType::Varchar) {
            const std::string_view text = values.text(row);
            builder.addText(trimEnd(text).empty() ? std::string_view() : text);
        } else if (const Number number = values.number(row); number.missing) {
            builder.addMissing(number.missing);
        } else if (const std::optional<Value> stored = storedValue(number, type)) {
            builder.add(*stored);
        } else {
            return refuse("The type %1 cannot hold %2. To get a double, multiply by 1.0 first.",
                          typeName(type), spell(number.real, ColumnType::Double));
        }
    }
    return builder.finish();
}

} // namespace casement::expr
