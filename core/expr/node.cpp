#include "core/expr/node.h"

#include "core/table/chunkbuilder.h"

#include <map>
#include <mutex>

namespace casement::expr {
namespace {

NodePtr fixedNode(ColumnType type, const Vector& value, bool untyped)
{
    return std::make_shared<Node>(type, untyped, value, Node::several, [value](Frame&) { return value; });
}

/// Spreads the values for a dictionary's entries over the rows. The last value is that for a missing cell.
template <typename T>
void spread(const T* entries, size_t last, const arrow::ArrayData& chunk, T* out)
{
    const auto* codes = chunk.GetValues<TextCode>(1);
    if (chunk.GetNullCount() > 0)
        std::fill_n(out, chunk.length, entries[last]);
    forEachValue<TextCode>(chunk, [=](int64_t row, TextCode) { out[row] = entries[codes[row]]; });
}

class DistinctCache {
public:
    explicit DistinctCache(NodePtr node) : m_node(std::move(node)) {}

    Result<Vector> evaluate(Frame& frame)
    {
        const arrow::ArrayData& chunk = *frame.batch.chunks[m_node->soleTextColumn];
        if (!isCoded(chunk))
            return m_node->evaluate(frame);
        const Result<Vector>& entries = valuesFor(chunk.dictionary);
        // An entry that fails may be one that no row uses.
        if (!entries.ok())
            return m_node->evaluate(frame);
        if (entries->size == 1)
            return entries;

        Vector result{entries->kind, static_cast<size_t>(chunk.length)};
        const auto spreadAs = [&]<typename T>(T) {
            spread(entries->as<T>(), entries->size - 1, chunk, result.allocate<T>());
        };
        switch (result.kind) {
        case Vector::Kind::Integer: spreadAs(int64_t()); break;
        case Vector::Kind::Real: spreadAs(double()); break;
        case Vector::Kind::Truth: spreadAs(uint8_t()); break;
        case Vector::Kind::Text: spreadAs(std::string_view()); break;
        }
        if (entries->missing)
            spread(entries->missing.get(), entries->size - 1, chunk, result.allocateMissing());
        return result;
    }

private:
    struct Entry {
        Batch texts;
        Result<Vector> values;
    };

    const Result<Vector>& valuesFor(const Chunk& dictionary)
    {
        const std::scoped_lock lock(m_mutex);
        const auto [place, isNew] = m_entries.try_emplace(dictionary);
        if (isNew)
            place->second.values = evaluateEntries(*dictionary, place->second.texts);
        return place->second.values;
    }

    Result<Vector> evaluateEntries(const arrow::ArrayData& dictionary, Batch& texts) const
    {
        ChunkBuilder builder(ColumnType::Varchar);
        const TextCells cells(dictionary);
        for (int64_t entry = 0; entry < dictionary.length; ++entry)
            builder.addText(cells[entry]);
        builder.addText({});
        texts = {dictionary.length + 1, std::vector<Chunk>(m_node->soleTextColumn)};
        ARROW_ASSIGN_OR_RAISE(texts.chunks.emplace_back(), builder.finish());
        Frame frame{texts};
        return m_node->evaluate(frame);
    }

    NodePtr m_node;
    std::mutex m_mutex;
    std::map<Chunk, Entry> m_entries;
};

} // namespace

NodePtr constantNode(const Constant& constant)
{
    if (constant.type == ColumnType::Varchar)
        return fixedNode(constant.type, Vector::of(constant.text), false);
    return fixedNode(constant.type, Vector::of(constant.number), constant.number.missing == plainMissing);
}

NodePtr untypedNode(bool asText)
{
    return asText ? fixedNode(ColumnType::Varchar, Vector::of(""), true) : constantNode({});
}

NodePtr columnNode(int column, ColumnType type)
{
    return std::make_shared<Node>(
        type, false, std::nullopt, type == ColumnType::Varchar ? column : Node::several,
        [=](Frame& frame) { return Vector::of(*frame.batch.chunks[column], type); });
}

NodePtr slotNode(size_t slot, ColumnType type)
{
    return std::make_shared<Node>(type, false, std::nullopt, Node::several,
                                  [=](Frame& frame) { return frame.slots[slot]; });
}

Result<NodePtr> lazyNode(ColumnType type, Operands operands,
                         std::function<Result<Vector>(const Operands&, Frame&)> run)
{
    std::optional<int> column;
    for (const NodePtr& operand : operands) {
        if (!operand->constant)
            column = column.value_or(operand->soleTextColumn) == operand->soleTextColumn
                         ? operand->soleTextColumn
                         : Node::several;
    }
    if (!column) {
        const Batch oneRow{1};
        Frame frame{oneRow};
        ARROW_ASSIGN_OR_RAISE(const Vector value, run(operands, frame));
        return fixedNode(type, value, false);
    }
    if (column == Node::several)
        std::ranges::transform(operands, operands.begin(), oncePerDistinctText);
    return std::make_shared<Node>(type, false, std::nullopt, *column,
                                  [operands = std::move(operands), run = std::move(run)](Frame& frame) {
                                      return run(operands, frame);
                                  });
}

Result<NodePtr> kernelNode(ColumnType type, Operands operands, Kernel kernel)
{
    return lazyNode(type, std::move(operands),
                    [kernel = std::move(kernel)](const Operands& nodes, Frame& frame) -> Result<Vector> {
                        std::vector<Vector> values;
                        values.reserve(nodes.size());
                        for (const NodePtr& node : nodes) {
                            ARROW_ASSIGN_OR_RAISE(values.emplace_back(), node->evaluate(frame));
                        }
                        return kernel(values);
                    });
}

NodePtr oncePerDistinctText(const NodePtr& node)
{
    if (node->soleTextColumn == Node::several)
        return node;
    return std::make_shared<Node>(
        node->type, false, std::nullopt, Node::several,
        [cache = std::make_shared<DistinctCache>(node)](Frame& frame) { return cache->evaluate(frame); });
}

ColumnType commonType(std::span<const NodePtr> nodes)
{
    std::optional<ColumnType> common;
    bool whole = true;
    for (const NodePtr& node : nodes) {
        if (node->untyped)
            continue;
        whole = whole && node->isWhole();
        common = common.value_or(node->type) == node->type ? node->type
                 : whole                                   ? ColumnType::Int64
                                                           : ColumnType::Double;
    }
    return common.value_or(nodes.front()->type);
}

} // namespace casement::expr
