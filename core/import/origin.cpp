#include "core/import/origin.h"

#include <arrow/buffer.h>

#include <numeric>

namespace casement {
namespace {

struct NamedText {
    const char* name;
    bool wanted;
    QString text;
};

std::array<NamedText, 3> textsOf(const Member& member, const ImportOptions& options)
{
    return {{{"path", options.showPath, member.name},
             {"fileName", options.showFile, member.fileName()},
             {"fullPath", options.showFullPath, member.fullPath}}};
}

} // namespace

Result<std::vector<Column>> OriginColumns::columnsBefore(const std::vector<Column>& data) const
{
    std::vector<Column> columns = data;
    for (const NamedText& text : textsOf({}, m_options)) {
        if (text.wanted)
            columns.push_back({text.name});
    }
    if (m_options.addRowId)
        columns.push_back({"rowId", ColumnType::Int64});

    // The data's own names come first here, so that they are the ones kept in a clash.
    columns = withUniqueNames(std::move(columns));
    for (size_t index = 0; index < data.size(); ++index) {
        if (columns[index].name != data[index].name)
            return refuse("vars gives two columns the name %1.", data[index].name);
    }
    std::ranges::rotate(columns, columns.begin() + std::ssize(data));
    return columns;
}

Result<std::vector<Chunk>> OriginColumns::chunks(const Member& member, int64_t firstRow, int64_t rows) const
{
    std::vector<Chunk> chunks;
    for (const NamedText& text : textsOf(member, m_options)) {
        if (text.wanted) {
            ARROW_ASSIGN_OR_RAISE(chunks.emplace_back(),
                                  repeatedChunk(ColumnType::Varchar, textValue(text.text), rows));
        }
    }
    if (m_options.addRowId) {
        std::vector<int64_t> numbers(rows);
        std::iota(numbers.begin(), numbers.end(), firstRow + 1);
        chunks.push_back(arrow::ArrayData::Make(arrowType(ColumnType::Int64), rows,
                                                {nullptr, arrow::Buffer::FromVector(std::move(numbers))}, 0));
    }
    return chunks;
}

} // namespace casement
