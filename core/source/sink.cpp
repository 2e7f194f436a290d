#include "core/source/sink.h"

#include "core/base/system.h"

#include <QFileInfo>
#include <QSaveFile>

#include <arrow/io/interfaces.h>

namespace casement {
namespace {

Status cannotWrite(const QIODevice& device)
{
    return refuse("It cannot be written: %1.", device.errorString());
}

class DeviceStream : public arrow::io::OutputStream {
public:
    explicit DeviceStream(QIODevice& device) : m_device(device) {}

    using OutputStream::Write;
    Status Write(const void* data, int64_t bytes) override
    {
        constexpr int64_t writeBackBytes = 4 << 20;
        if (const auto* file = qobject_cast<QSaveFile*>(&m_device);
            file && m_position / writeBackBytes != (m_position + bytes) / writeBackBytes)
            startWriteBack(file->handle());
        m_position += bytes;
        return m_device.write(static_cast<const char*>(data), bytes) == bytes ? Status::OK()
                                                                              : cannotWrite(m_device);
    }
    Result<int64_t> Tell() const override { return m_position; }
    Status Close() override { return Status::OK(); }
    bool closed() const override { return false; }

private:
    QIODevice& m_device;
    int64_t m_position = 0;
};

Status writeAndCommit(QSaveFile& file, const WriteBytes& write)
{
    if (!file.open(QIODevice::WriteOnly))
        return cannotWrite(file);
    ARROW_RETURN_NOT_OK(writeToDevice(file, write));
    if (!file.flush())
        return cannotWrite(file);
    if (const std::error_code error = syncFile(file.handle()))
        return refuse("It cannot be written: %1.", error.message());
    if (!file.commit())
        return cannotWrite(file);
    syncFolder(QFileInfo(file.fileName()).path());
    return Status::OK();
}

} // namespace

Status writeToDevice(QIODevice& device, const WriteBytes& write)
{
    DeviceStream stream(device);
    return write(stream);
}

Status writeFile(const QString& path, const WriteBytes& write)
{
    QSaveFile file(path);
    return within(QFileInfo(path).fileName(), writeAndCommit(file, write));
}

} // namespace casement
