#include "core/base/memory.h"

#include "core/base/system.h"

#include <QDir>

#include <atomic>
#include <filesystem>
#include <mutex>

namespace casement {
namespace {

constexpr size_t smallestMapping = size_t{256} << 10;
constexpr size_t hugePage = size_t{2} << 20;
constexpr std::align_val_t alignment{64};

std::atomic<int64_t> bytesInMemory = 0;
std::atomic<int64_t> bytesInCache = 0;
std::mutex policyMutex;
std::optional<MemoryPolicy> chosenPolicy;

class BulkBuffer : public arrow::MutableBuffer {
public:
    enum Place { Heap, Mapped, Cache };

    BulkBuffer(std::span<std::byte> room, size_t bytes, Place place)
        : MutableBuffer(reinterpret_cast<uint8_t*>(room.data()), static_cast<int64_t>(bytes)), m_room(room),
          m_place(place)
    {
        tally() += std::ssize(m_room);
    }

    ~BulkBuffer() override
    {
        tally() -= std::ssize(m_room);
        if (m_place == Heap)
            ::operator delete(m_room.data(), alignment);
        else
            unmap(m_room);
    }

private:
    std::atomic<int64_t>& tally() const { return m_place == Cache ? bytesInCache : bytesInMemory; }

    std::span<std::byte> m_room;
    Place m_place;
};

Result<std::span<std::byte>> mapCache(const QString& folder, size_t bytes)
{
    QDir().mkpath(folder);
    std::error_code error = std::make_error_code(std::errc::no_space_on_device);
    if (std::cmp_less_equal(bytes, cacheRoom())) {
        if (const auto room = mapNamelessFile(folder, bytes, error); !room.empty())
            return room;
    }
    return refuse(
        "The memory budget of %1 is used up, and the cache in %2 cannot grow past %3: %4. Drop tables, make "
        "room on that disk, or set another cacheFolder or a larger memoryBudget.",
        byteSize(memoryPolicy().budget), folder, byteSize(bytesInCache), error.message());
}

} // namespace

MemoryPolicy MemoryPolicy::usual(const QString& home)
{
    return {physicalMemory() / 2, QDir(home).filePath("cache")};
}

MemoryPolicy memoryPolicy()
{
    const std::scoped_lock lock(policyMutex);
    return chosenPolicy ? *chosenPolicy : MemoryPolicy::usual(homeFolder());
}

void setMemoryPolicy(const MemoryPolicy& policy)
{
    const std::scoped_lock lock(policyMutex);
    chosenPolicy = policy;
}

MemoryUse memoryUse()
{
    return {bytesInMemory, bytesInCache};
}

int64_t cacheRoom()
{
    // Other programs, and this one's own settings, need a little of the disk too.
    constexpr int64_t spared = int64_t{64} << 20;
    std::filesystem::path folder = QDir(memoryPolicy().cacheFolder).filesystemAbsolutePath();
    std::error_code error;
    while (!std::filesystem::exists(folder, error) && folder.has_relative_path())
        folder = folder.parent_path();
    return std::max<int64_t>(0,
                             static_cast<int64_t>(std::filesystem::space(folder, error).available) - spared);
}

Result<std::shared_ptr<arrow::Buffer>> allocateBulk(size_t bytes)
{
    if (bytes < smallestMapping) {
        const std::span room(static_cast<std::byte*>(::operator new(bytes, alignment)), bytes);
        std::ranges::fill(room, std::byte());
        return std::make_shared<BulkBuffer>(room, bytes, BulkBuffer::Heap);
    }
    // The system aligns a mapping for huge pages only if it is made of whole ones.
    const size_t rounded = bytes < hugePage ? bytes : (bytes + hugePage - 1) / hugePage * hugePage;
    const MemoryPolicy policy = memoryPolicy();
    if (std::cmp_less_equal(bytesInMemory + rounded, policy.budget)) {
        if (const auto room = mapMemory(rounded); !room.empty())
            return std::make_shared<BulkBuffer>(room, bytes, BulkBuffer::Mapped);
    }
    ARROW_ASSIGN_OR_RAISE(const auto room, mapCache(policy.cacheFolder, rounded));
    return std::make_shared<BulkBuffer>(room, bytes, BulkBuffer::Cache);
}

bool isBulk(const arrow::Buffer& buffer)
{
    return buffer.parent() ? isBulk(*buffer.parent()) : dynamic_cast<const BulkBuffer*>(&buffer) != nullptr;
}

} // namespace casement
