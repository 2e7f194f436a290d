#include "core/source/tar.h"

#include <QHash>

#include <archive.h>
#include <archive_entry.h>

#include <mutex>

namespace casement {
namespace {

/// One pass through a tar.
class TarCursor : public ByteStream {
public:
    explicit TarCursor(StreamPtr source) : m_source(std::move(source))
    {
        archive_read_support_format_tar(m_archive.get());
        archive_read_set_options(m_archive.get(), "tar:read_concatenated_archives");
        m_opened = archive_read_open(m_archive.get(), this, nullptr, supply, nullptr) == ARCHIVE_OK;
    }

    /// How many entries have been started.
    int position() const { return m_position; }

    /// The next entry, or null at the end.
    Result<archive_entry*> next()
    {
        archive_entry* entry = nullptr;
        const int code = m_opened ? archive_read_next_header(m_archive.get(), &entry) : ARCHIVE_FATAL;
        ++m_position;
        if (code == ARCHIVE_EOF)
            return nullptr;
        if (code != ARCHIVE_OK && code != ARCHIVE_WARN)
            return failure();
        return entry;
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        const la_ssize_t count = archive_read_data(m_archive.get(), out.data(), out.size());
        if (count < 0)
            return failure();
        return count;
    }

private:
    static la_ssize_t supply(archive*, void* self, const void** data)
    {
        auto& cursor = *static_cast<TarCursor*>(self);
        const Result<size_t> count = cursor.m_source->readSome(cursor.m_buffer);
        cursor.m_sourceStatus = count.status();
        *data = cursor.m_buffer.data();
        return count.ok() ? static_cast<la_ssize_t>(*count) : -1;
    }

    Status failure() const
    {
        return m_sourceStatus.ok() ? damaged(archive_error_string(m_archive.get())) : m_sourceStatus;
    }

    StreamPtr m_source;
    Status m_sourceStatus;
    std::string m_buffer = std::string(size_t{128} << 10, '\0');
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(), archive_read_free};
    bool m_opened = false;
    int m_position = 0;
};

/// Keeps idle cursors, so that reading the members in order passes through the tar once a thread.
class CursorPool {
public:
    CursorPool(Member tar, Progress& progress) : m_tar(std::move(tar)), m_progress(progress) {}

    Result<std::unique_ptr<TarCursor>> takeAt(int position)
    {
        std::unique_ptr<TarCursor> cursor = takeIdleBefore(position);
        if (!cursor) {
            ARROW_ASSIGN_OR_RAISE(StreamPtr stream, m_tar.open(m_progress));
            cursor = std::make_unique<TarCursor>(std::move(stream));
        }
        while (cursor->position() < position)
            ARROW_RETURN_NOT_OK(cursor->next());
        return cursor;
    }

    void giveBack(std::unique_ptr<TarCursor> cursor)
    {
        constexpr size_t mostIdle = 32;
        const std::scoped_lock lock(m_mutex);
        if (m_idle.size() == mostIdle)
            m_idle.erase(m_idle.begin());
        m_idle.push_back(std::move(cursor));
    }

private:
    std::unique_ptr<TarCursor> takeIdleBefore(int position)
    {
        const std::scoped_lock lock(m_mutex);
        const auto nearest = std::ranges::max_element(m_idle, {}, [&](const auto& idle) {
            return idle->position() < position ? idle->position() : -1;
        });
        if (nearest == m_idle.end() || (*nearest)->position() >= position)
            return nullptr;
        std::unique_ptr<TarCursor> cursor = std::move(*nearest);
        m_idle.erase(nearest);
        return cursor;
    }

    Member m_tar;
    Progress& m_progress;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<TarCursor>> m_idle;
};

/// Serves the bytes kept from the listing first, and goes back to the tar only for more.
class EntryStream : public ByteStream {
public:
    struct Entry {
        std::shared_ptr<CursorPool> pool;
        int position;
        size_t size;
        std::string kept;
    };

    explicit EntryStream(std::shared_ptr<const Entry> entry) : m_entry(std::move(entry)) {}
    ~EntryStream() override
    {
        if (m_cursor)
            m_entry->pool->giveBack(std::move(m_cursor));
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        if (m_served < m_entry->kept.size() || m_served == m_entry->size) {
            const size_t count = m_entry->kept.copy(out.data(), out.size(), m_served);
            m_served += count;
            return count;
        }
        if (!m_cursor) {
            ARROW_ASSIGN_OR_RAISE(m_cursor, m_entry->pool->takeAt(m_entry->position));
            ARROW_RETURN_NOT_OK(m_cursor->skip(m_served));
        }
        return m_cursor->readSome(out);
    }

private:
    std::shared_ptr<const Entry> m_entry;
    size_t m_served = 0;
    std::unique_ptr<TarCursor> m_cursor;
};

QString memberName(const char* path)
{
    const QString name = QString::fromUtf8(path);
    return name.startsWith("./") ? name.mid(2) : name;
}

} // namespace

Result<std::vector<Member>> listTar(const Member& tar, Progress& progress)
{
    constexpr size_t keptOfEach = size_t{128} << 10;
    size_t budget = size_t{64} << 20;
    const auto pool = std::make_shared<CursorPool>(tar, progress);
    ARROW_ASSIGN_OR_RAISE(const auto cursor, pool->takeAt(0));

    std::vector<Member> members;
    QHash<QString, size_t> indexByName;
    while (true) {
        ARROW_ASSIGN_OR_RAISE(archive_entry* const header, cursor->next());
        if (!header)
            return members;
        ARROW_RETURN_NOT_OK(checkMemberCount(cursor->position()));
        const QString name = memberName(archive_entry_pathname(header));
        // A file's further names are links to its first, and so is a name that was given to tar twice.
        if (const char* const link = archive_entry_hardlink(header)) {
            const QString original = memberName(link);
            if (indexByName.contains(original) && !indexByName.contains(name)) {
                indexByName.insert(name, members.size());
                members.push_back(members[indexByName.value(original)]);
                members.back().name = name;
            }
            continue;
        }
        if (archive_entry_filetype(header) != AE_IFREG)
            continue;
        indexByName.insert(name, members.size());
        Member member{
            name, {}, archive_entry_size(header), QDateTime::fromSecsSinceEpoch(archive_entry_mtime(header))};
        const auto size = static_cast<size_t>(member.storedSize);
        ARROW_ASSIGN_OR_RAISE(std::string kept, cursor->readUpTo(std::min({size, keptOfEach, budget})));
        budget -= kept.size();
        const auto entry =
            std::make_shared<const EntryStream::Entry>(pool, cursor->position(), size, std::move(kept));
        member.openStored = [entry]() -> Result<StreamPtr> { return std::make_unique<EntryStream>(entry); };
        members.push_back(std::move(member));
    }
}

} // namespace casement
