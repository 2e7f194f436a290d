#include "core/formats/arrow/flatcolumn.h"

#include "core/base/scratch.h"
#include "core/formats/arrow/importing.h"
#include "core/table/chunkbuilder.h"

#include <QtEndian>

#include <arrow/array.h>
#include <arrow/buffer_builder.h>
#include <arrow/util/bitmap_generate.h>
#include <parquet/column_reader.h>
#include <parquet/file_reader.h>

namespace casement {
namespace {

using arrow::Type;

/// Passes over whole pages without decompressing them.
template <typename Physical>
auto readerFrom(parquet::RowGroupReader& group, int leaf, int64_t firstRow)
{
    std::unique_ptr<parquet::PageReader> pages = group.GetColumnPageReader(leaf);
    const auto ahead = std::make_shared<int64_t>(firstRow);
    pages->set_data_page_filter([ahead](const parquet::DataPageStats& page) {
        const bool passed = *ahead > 0 && page.num_values <= *ahead;
        *ahead -= passed ? page.num_values : 0;
        return passed;
    });
    const auto reader = std::static_pointer_cast<parquet::TypedColumnReader<Physical>>(
        parquet::ColumnReader::Make(group.metadata()->schema()->Column(leaf), std::move(pages)));
    if (firstRow > 0 && reader->HasNext())
        reader->Skip(std::exchange(*ahead, 0));
    return reader;
}

/// Which rows of a batch have a value.
class Levels {
public:
    /// `readSome(rows, levels, valuesBefore, values)` reads within one page, and tells how many rows it got.
    template <typename ReadSome>
    Status read(int64_t rows, ReadSome readSome)
    {
        m_rows = rows;
        m_present = 0;
        m_levels.reserve(rows);
        for (int64_t done = 0; done < rows;) {
            int64_t values = 0;
            const int64_t got = readSome(rows - done, m_levels.data() + done, m_present, values);
            if (got == 0)
                return damaged(phrase("a column ends before the others"));
            done += got;
            m_present += values;
        }
        return Status::OK();
    }

    int64_t present() const { return m_present; }

    /// Moves the values from the front to their rows. Each gets `filler(value, present)`, where a missing
    /// row's value is the next one.
    template <typename T, typename Filler>
    void spread(T* values, Filler filler) const
    {
        const int16_t* const levels = m_levels.data();
        for (int64_t row = m_rows - 1, next = m_present; next <= row; --row) {
            next -= levels[row];
            values[row] = filler(values[next], levels[row] != 0);
        }
    }

    Result<Chunk> chunk(const std::shared_ptr<arrow::DataType>& type, arrow::BufferVector values) const
    {
        values.insert(values.begin(), nullptr);
        if (m_present < m_rows) {
            ARROW_ASSIGN_OR_RAISE(values.front(), arrow::AllocateBitmap(m_rows));
            arrow::internal::GenerateBitsUnrolled(
                values.front()->mutable_data(), 0, m_rows,
                [level = m_levels.data()]() mutable { return *level++ != 0; });
        }
        return arrow::ArrayData::Make(type, m_rows, std::move(values));
    }

private:
    Scratch<int16_t> m_levels;
    int64_t m_rows = 0;
    int64_t m_present = 0;
};

template <typename Physical>
class FlatNumbers : public FlatColumn {
public:
    FlatNumbers(parquet::RowGroupReader& group, int leaf, std::shared_ptr<arrow::DataType> type,
                Column column, int64_t firstRow)
        : m_reader(readerFrom<Physical>(group, leaf, firstRow)), m_type(std::move(type)),
          m_column(std::move(column))
    {
    }

    Result<Chunk> read(int64_t rows) override
    {
        using T = Physical::c_type;
        using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
        ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> buffer,
                              arrow::AllocateBuffer(rows * sizeof(T)));
        T* const values = buffer->mutable_data_as<T>();
        ARROW_RETURN_NOT_OK(
            m_levels.read(rows, [&](int64_t most, int16_t* levels, int64_t before, int64_t& count) {
                return m_reader->ReadBatch(most, levels, nullptr, values + before, &count);
            }));
        m_levels.spread(values, [](T value, bool present) {
            return std::bit_cast<T>(static_cast<Bits>(std::bit_cast<Bits>(value) * present));
        });
        ARROW_ASSIGN_OR_RAISE(const Chunk stored, m_levels.chunk(m_type, {buffer}));
        return chunkFor(arrow::MakeArray(stored), m_column);
    }

private:
    std::shared_ptr<parquet::TypedColumnReader<Physical>> m_reader;
    std::shared_ptr<arrow::DataType> m_type;
    Column m_column;
    Levels m_levels;
};

/// Hive's and Spark's timestamps: nanoseconds into a Julian day.
class FlatInt96 : public FlatColumn {
public:
    FlatInt96(parquet::RowGroupReader& group, int leaf, Column column, int64_t firstRow)
        : m_reader(readerFrom<parquet::Int96Type>(group, leaf, firstRow)), m_column(std::move(column))
    {
    }

    Result<Chunk> read(int64_t rows) override
    {
        parquet::Int96* const stored = m_stored.reserve(rows);
        ARROW_RETURN_NOT_OK(
            m_levels.read(rows, [&](int64_t most, int16_t* levels, int64_t before, int64_t& count) {
                return m_reader->ReadBatch(most, levels, nullptr, stored + before, &count);
            }));
        const std::span present(stored, m_levels.present());
        const auto nanosOf = [](const parquet::Int96& stamp) { return qFromUnaligned<qint64>(&stamp); };
        const auto daysOf = [](const parquet::Int96& stamp) {
            return static_cast<int32_t>(stamp.value[2]) - parquet::kJulianToUnixEpochDays;
        };
        // Nanoseconds since 1970 reach only 292 years either way.
        const bool inNanos =
            std::ranges::any_of(present, [&](const auto& stamp) { return nanosOf(stamp) % 1000 != 0; }) &&
            std::ranges::all_of(present,
                                [&](const auto& stamp) { return std::abs(daysOf(stamp)) < 106'750; });
        ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> buffer,
                              arrow::AllocateBuffer(rows * sizeof(int64_t)));
        auto* const values = buffer->mutable_data_as<uint64_t>();
        // Spark lets far years wrap around as it writes them, and wrapping back restores them.
        std::ranges::transform(present, values, [&](const parquet::Int96& stamp) {
            return static_cast<uint64_t>(daysOf(stamp)) * microsPerDay * (inNanos ? 1000 : 1) +
                   nanosOf(stamp) / (inNanos ? 1 : 1000);
        });
        m_levels.spread(values, [](uint64_t value, bool isPresent) { return isPresent ? value : 0; });
        ARROW_ASSIGN_OR_RAISE(
            const Chunk stamps,
            m_levels.chunk(arrow::timestamp(inNanos ? arrow::TimeUnit::NANO : arrow::TimeUnit::MICRO),
                           {buffer}));
        return chunkFor(arrow::MakeArray(stamps), m_column);
    }

private:
    std::shared_ptr<parquet::TypedColumnReader<parquet::Int96Type>> m_reader;
    Column m_column;
    Levels m_levels;
    Scratch<parquet::Int96> m_stored;
};

class FlatTexts : public FlatColumn {
public:
    FlatTexts(parquet::RowGroupReader& group, int leaf, Column column, int64_t firstRow)
        : m_reader(readerFrom<parquet::ByteArrayType>(group, leaf, firstRow)), m_column(std::move(column))
    {
        const auto chunk = group.metadata()->ColumnChunk(leaf);
        m_coded = !chunk->encoding_stats().empty() &&
                  std::ranges::all_of(chunk->encoding_stats(), [](const auto& pages) {
                      return pages.page_type == parquet::PageType::DICTIONARY_PAGE ||
                             pages.encoding == parquet::Encoding::RLE_DICTIONARY ||
                             pages.encoding == parquet::Encoding::PLAIN_DICTIONARY;
                  });
    }

    Result<Chunk> read(int64_t rows) override { return m_coded ? readCoded(rows) : readPlain(rows); }

private:
    Result<Chunk> readPlain(int64_t rows)
    {
        arrow::BufferBuilder bytes;
        ARROW_RETURN_NOT_OK(bytes.Reserve(m_lastBytes + m_lastBytes / 8));
        ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> buffer,
                              arrow::AllocateBuffer((rows + 1) * sizeof(int32_t)));
        auto* const offsets = buffer->mutable_data_as<int32_t>();
        // The texts lie in their page, and so are copied before the next is read.
        ARROW_RETURN_NOT_OK(
            m_levels.read(rows, [&](int64_t most, int16_t* levels, int64_t before, int64_t& count) {
                const int64_t got = m_reader->ReadBatch(most, levels, nullptr, m_texts.reserve(most), &count);
                for (const parquet::ByteArray& text : std::span(m_texts.data(), count)) {
                    offsets[before++] = static_cast<int32_t>(bytes.length());
                    PARQUET_THROW_NOT_OK(bytes.Append(text.ptr, text.len));
                }
                return got;
            }));
        m_lastBytes = bytes.length();
        if (m_lastBytes > INT32_MAX)
            return refuse("One batch of a text column would exceed the limit of 2 GB.");
        offsets[rows] = offsets[m_levels.present()] = static_cast<int32_t>(m_lastBytes);
        m_levels.spread(offsets, [](int32_t start, bool) { return start; });
        ARROW_ASSIGN_OR_RAISE(const auto texts, bytes.Finish(false));
        ARROW_ASSIGN_OR_RAISE(const Chunk stored, m_levels.chunk(arrow::utf8(), {buffer, texts}));
        return checkedChunkFor(arrow::MakeArray(stored), m_column);
    }

    Result<Chunk> readCoded(int64_t rows)
    {
        const parquet::ByteArray* entries = nullptr;
        int32_t entryCount = 0;
        int32_t* const codes = m_codes.reserve(rows);
        ARROW_RETURN_NOT_OK(
            m_levels.read(rows, [&](int64_t most, int16_t* levels, int64_t before, int64_t& count) {
                return m_reader->ReadBatchWithDictionary(most, levels, nullptr, codes + before, &count,
                                                         &entries, &entryCount);
            }));
        if (!m_dictionary) {
            ChunkBuilder builder(ColumnType::Varchar);
            for (const parquet::ByteArray& entry : std::span(entries, entryCount))
                builder.addText(std::string_view(entry));
            ARROW_ASSIGN_OR_RAISE(m_dictionary, builder.finish());
            ARROW_ASSIGN_OR_RAISE(m_dictionary, checkedChunkFor(arrow::MakeArray(m_dictionary), m_column));
        }
        uint32_t highest = 0;
        for (const uint32_t code : std::span(codes, m_levels.present()))
            highest = std::max(highest, code);
        if (m_levels.present() > 0 && std::cmp_greater_equal(highest, m_dictionary->length))
            return damaged(phrase("a text is not in its dictionary"));
        m_levels.spread(codes, [](int32_t code, bool present) { return present ? code : -1; });
        const std::span all(codes, rows);

        if (std::cmp_greater(m_dictionary->length, largestDictionary) || m_dictionary->GetNullCount() > 0 ||
            m_levels.present() == 0) {
            ChunkBuilder builder(ColumnType::Varchar);
            const TextCells texts(*m_dictionary);
            for (const int32_t code : all)
                builder.addText(code < 0 ? std::string_view() : texts[code]);
            return builder.finish();
        }
        ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> narrow,
                              arrow::AllocateBuffer(rows * sizeof(TextCode)));
        std::ranges::transform(all, narrow->mutable_data_as<TextCode>(),
                               [](int32_t code) { return static_cast<TextCode>(std::max(code, 0)); });
        ARROW_ASSIGN_OR_RAISE(Chunk chunk, m_levels.chunk(codedTextType(), {narrow}));
        chunk->dictionary = m_dictionary;
        return chunk;
    }

    std::shared_ptr<parquet::ByteArrayReader> m_reader;
    Column m_column;
    Levels m_levels;
    /// Every page holds codes.
    bool m_coded;
    Chunk m_dictionary;
    Scratch<int32_t> m_codes;
    Scratch<parquet::ByteArray> m_texts;
    int64_t m_lastBytes = 0;
};

} // namespace

bool FlatColumn::suits(const parquet::ColumnDescriptor& leaf, const arrow::DataType& type)
{
    const auto isOneOf = [&](std::initializer_list<Type::type> ids) {
        return std::ranges::count(ids, type.id()) > 0;
    };
    if (leaf.max_repetition_level() > 0)
        return false;
    switch (leaf.physical_type()) {
    case parquet::Type::INT32: return isOneOf({Type::INT8, Type::INT16, Type::INT32, Type::DATE32});
    case parquet::Type::INT64: return isOneOf({Type::INT64, Type::TIMESTAMP, Type::TIME64});
    case parquet::Type::INT96: return isOneOf({Type::TIMESTAMP});
    case parquet::Type::FLOAT: return isOneOf({Type::FLOAT});
    case parquet::Type::DOUBLE: return isOneOf({Type::DOUBLE});
    case parquet::Type::BYTE_ARRAY:
        return leaf.logical_type()->is_string() &&
               isOneOf({Type::STRING, Type::LARGE_STRING, Type::STRING_VIEW, Type::DICTIONARY});
    default: return false;
    }
}

std::unique_ptr<FlatColumn> FlatColumn::open(parquet::RowGroupReader& group, int leaf,
                                             const std::shared_ptr<arrow::DataType>& type,
                                             const Column& column, int64_t firstRow)
{
    const auto numbers = [&]<typename Physical>(Physical, const std::shared_ptr<arrow::DataType>& stored) {
        return std::make_unique<FlatNumbers<Physical>>(group, leaf, stored, column, firstRow);
    };
    switch (group.metadata()->schema()->Column(leaf)->physical_type()) {
    case parquet::Type::INT32:
        return numbers(parquet::Int32Type(), type->id() == Type::DATE32 ? type : arrow::int32());
    case parquet::Type::INT64: return numbers(parquet::Int64Type(), type);
    case parquet::Type::INT96: return std::make_unique<FlatInt96>(group, leaf, column, firstRow);
    case parquet::Type::FLOAT: return numbers(parquet::FloatType(), type);
    case parquet::Type::DOUBLE: return numbers(parquet::DoubleType(), type);
    default: return std::make_unique<FlatTexts>(group, leaf, column, firstRow);
    }
}

} // namespace casement
