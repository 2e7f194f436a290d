#include "core/source/remote/upload.h"

#include "core/base/names.h"
#include "core/source/remote/calls.h"

#include <arrow/buffer.h>
#include <arrow/filesystem/filesystem.h>
#include <arrow/io/interfaces.h>

namespace casement {
namespace {

/// The object under way, for one call at a time.
class Draft {
public:
    /// S3 shows nothing of an upload before its end. Elsewhere it needs a name of its own until then.
    Draft(FileSystemPtr system, const std::string& key)
        : m_system(std::move(system)), m_key(key),
          m_draftKey(m_system->type_name() == "s3"
                         ? key
                         : key.substr(0, key.rfind('/')) + "/.casement-" + newId().toStdString())
    {
    }

    Status add(const std::string& bytes)
    {
        if (!m_stream) {
            ARROW_ASSIGN_OR_RAISE(m_stream, m_system->OpenOutputStream(m_draftKey));
        }
        return m_stream->Write(bytes);
    }

    Status commit()
    {
        ARROW_RETURN_NOT_OK(m_stream->Close());
        if (m_draftKey == m_key)
            return Status::OK();
        // Azure renames only in accounts with a hierarchical namespace.
        const Status moved = m_system->Move(m_draftKey, m_key);
        // Moving may have removed the old one already, and then the draft is all that is left.
        m_isKept = !moved.ok() && !moved.IsNotImplemented();
        if (!moved.IsNotImplemented())
            return within(m_isKept ? phrase("The new file may be left as %1", m_draftKey) : QString(), moved);
        ARROW_RETURN_NOT_OK(m_system->CopyFile(m_draftKey, m_key));
        std::ignore = m_system->DeleteFile(m_draftKey);
        return Status::OK();
    }

    Status discard()
    {
        // Destroying a stream that is still open would complete it with what it has.
        if (m_stream && !m_stream->Abort().ok()) {
            static auto* const neverDestroyed = new std::vector<std::shared_ptr<arrow::io::OutputStream>>;
            static std::mutex mutex;
            const std::scoped_lock lock(mutex);
            neverDestroyed->push_back(m_stream);
        }
        return m_draftKey == m_key || m_isKept ? Status::OK() : m_system->DeleteFile(m_draftKey);
    }

private:
    FileSystemPtr m_system;
    std::string m_key;
    std::string m_draftKey;
    bool m_isKept = false;
    std::shared_ptr<arrow::io::OutputStream> m_stream;
};

/// One part is sent while the next is filled.
class Upload : public arrow::io::OutputStream {
public:
    Upload(std::shared_ptr<Draft> draft, const Progress& progress)
        : m_draft(std::move(draft)), m_progress(progress)
    {
    }

    using OutputStream::Write;

    Status Write(const void* data, int64_t bytes) override
    {
        constexpr size_t partBytes = 20 << 20;
        m_part.append(static_cast<const char*>(data), bytes);
        m_position += bytes;
        return m_part.size() < partBytes ? Status::OK() : send();
    }

    Result<int64_t> Tell() const override { return m_position; }
    Status Close() override { return Status::OK(); }
    bool closed() const override { return false; }

    Status commit()
    {
        ARROW_RETURN_NOT_OK(send());
        ARROW_RETURN_NOT_OK(await(m_sending, m_progress));
        ARROW_RETURN_NOT_OK(m_progress.check());
        // Past this point, cancelling could not tell whether the object is there.
        m_sending = startCall([draft = m_draft] { return draft->commit(); });
        return m_sending.get();
    }

    void discard()
    {
        const Reply discarding = startCall([draft = m_draft, sending = m_sending] {
            if (sending.valid())
                sending.wait();
            return draft->discard();
        });
        discarding.wait_for(std::chrono::seconds(2));
    }

private:
    Status send()
    {
        if (m_sending.valid())
            ARROW_RETURN_NOT_OK(await(m_sending, m_progress));
        m_sending =
            startCall([draft = m_draft, part = std::exchange(m_part, {})] { return draft->add(part); });
        return Status::OK();
    }

    std::shared_ptr<Draft> m_draft;
    const Progress& m_progress;
    std::string m_part;
    int64_t m_position = 0;
    Reply m_sending;
};

} // namespace

Status upload(const FileSystemPtr& system, const std::string& key, const WriteBytes& write,
              const Progress& progress)
{
    Upload stream(std::make_shared<Draft>(system, key), progress);
    Status status = write(stream);
    status = status.ok() ? stream.commit() : status;
    if (!status.ok())
        stream.discard();
    return status;
}

} // namespace casement
