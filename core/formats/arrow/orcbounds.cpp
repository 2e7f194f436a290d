#include "core/formats/arrow/orcbounds.h"

#include "core/table/chunkbuilder.h"

#include <arrow/io/interfaces.h>
#include <orc/OrcFile.hh>

#include <cmath>

namespace casement {
namespace {

class OrcInput : public orc::InputStream {
public:
    explicit OrcInput(FilePtr file) : m_file(std::move(file)) {}

    uint64_t getLength() const override { return m_file->GetSize().ValueOr(0); }
    uint64_t getNaturalReadSize() const override { return 128 << 10; }
    const std::string& getName() const override { return m_name; }

    void read(void* out, uint64_t length, uint64_t offset) override
    {
        if (!std::cmp_equal(
                m_file->ReadAt(static_cast<int64_t>(offset), static_cast<int64_t>(length), out).ValueOr(-1),
                length))
            throw std::runtime_error(truncated().message());
    }

private:
    FilePtr m_file;
    std::string m_name;
};

template <typename Statistics, typename Stored>
Result<Chunk> boundsFrom(const orc::ColumnStatistics* statistics, ColumnType type)
{
    const auto* typed = dynamic_cast<const Statistics*>(statistics);
    if (!typed || !typed->hasMinimum() || !typed->hasMaximum() || std::isnan(typed->getMinimum()) ||
        std::isnan(typed->getMaximum()))
        return Chunk();
    ChunkBuilder values(type);
    values.add(Stored{typed->getMinimum()});
    values.add(Stored{typed->getMaximum()});
    if (type == ColumnType::Double || typed->hasNull())
        values.addMissing(type == ColumnType::Double ? underscoreMissing : plainMissing);
    return values.finish();
}

} // namespace

Result<Chunk> stripeBounds(const FilePtr& file, size_t stripe, int index, const Column& column)
{
    const std::unique_ptr<orc::Reader> reader = orc::createReader(std::make_unique<OrcInput>(file), {});
    if (stripe >= reader->getNumberOfStripeStatistics())
        return Chunk();
    const std::unique_ptr<orc::StripeStatistics> all = reader->getStripeStatistics(stripe, false);
    const auto id = static_cast<uint32_t>(reader->getType().getSubtype(index)->getColumnId());
    const orc::ColumnStatistics* statistics =
        id < all->getNumberOfColumns() ? all->getColumnStatistics(id) : nullptr;
    switch (column.type) {
    case ColumnType::Int64: return boundsFrom<orc::IntegerColumnStatistics, int64_t>(statistics, column.type);
    case ColumnType::Double: return boundsFrom<orc::DoubleColumnStatistics, double>(statistics, column.type);
    case ColumnType::Date: return boundsFrom<orc::DateColumnStatistics, int64_t>(statistics, column.type);
    default: return Chunk();
    }
}

} // namespace casement
