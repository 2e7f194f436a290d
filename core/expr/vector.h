#pragma once

#include "core/base/result.h"
#include "core/expr/number.h"
#include "core/table/chunk.h"

#include <span>

namespace casement::expr {

/// The values of an expression for the rows of one batch. A vector of one value stands for all rows.
struct Vector {
    enum class Kind : uint8_t { Integer, Real, Truth, Text };

    Kind kind = Kind::Truth;
    size_t size = 0;
    /// int64_t, double, uint8_t or std::string_view, by kind.
    std::shared_ptr<const void> items;
    /// Null if no number is missing. Missing text is blank.
    std::shared_ptr<const MissingCode[]> missing;
    /// If not empty, the texts lie in this, in order.
    std::string_view allText;

    template <typename T>
    const T* as() const
    {
        return static_cast<const T*>(items.get());
    }

    /// Makes the items, for the caller to fill.
    template <typename T>
    T* allocate()
    {
        const auto room = std::make_shared_for_overwrite<T[]>(size);
        items = {room, room.get()};
        return room.get();
    }
    /// Makes the missing codes, all 0.
    MissingCode* allocateMissing();

    size_t at(size_t row) const { return size == 1 ? 0 : row; }
    MissingCode missingAt(size_t row) const { return missing ? missing[at(row)] : 0; }
    std::string_view text(size_t row) const { return as<std::string_view>()[at(row)]; }
    Number number(size_t row) const
    {
        if (const MissingCode code = missingAt(row))
            return {code};
        if (kind == Kind::Real)
            return {0, false, 0, as<double>()[at(row)]};
        return Number::ofInteger(kind == Kind::Integer ? as<int64_t>()[at(row)] : as<uint8_t>()[at(row)]);
    }

    static Vector of(const Number& number);
    static Vector of(std::string_view text);
    /// Points into the chunk, which must outlive it.
    static Vector of(const arrow::ArrayData& chunk, ColumnType type);
};

size_t commonSize(std::span<const Vector> vectors);

Vector asReals(const Vector& numbers);
/// For integers or truths.
Vector asIntegers(const Vector& numbers);
/// A number is true unless it is 0 or missing, and a text unless it is blank.
Vector asTruths(const Vector& values);

template <typename Test>
Vector truthsOf(size_t size, Test test)
{
    Vector result{Vector::Kind::Truth, size};
    auto* const out = result.allocate<uint8_t>();
    for (size_t row = 0; row < size; ++row)
        out[row] = test(row) ? 1 : 0;
    return result;
}

/// Collects numbers one by one. With `whole` they stay integers, unless one has outgrown int64.
class NumberCollector {
public:
    NumberCollector(size_t size, bool whole) : m_whole(whole) { m_numbers.reserve(size); }

    void add(const Number& number) { m_numbers.push_back(number); }
    Result<Vector> finish() const;

private:
    bool m_whole;
    std::vector<Number> m_numbers;
};

/// Collects texts: append each to bytes(), then call endText().
class TextCollector {
public:
    std::string& bytes() { return m_bytes; }
    void endText() { m_ends.push_back(m_bytes.size()); }
    Vector finish();

private:
    std::string m_bytes;
    std::vector<size_t> m_ends;
};

/// Stores the vector as `rows` cells, or refuses a value that the type cannot hold.
Result<Chunk> toChunk(const Vector& values, ColumnType type, int64_t rows);

} // namespace casement::expr
