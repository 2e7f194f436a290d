#include "core/source/zipwriter.h"

#include <QDateTime>

#include <archive.h>
#include <archive_entry.h>
#include <arrow/io/interfaces.h>

namespace casement {

Status writeZip(arrow::io::OutputStream& out, const std::vector<ZipEntry>& entries, ZipSize size)
{
    struct Sink {
        arrow::io::OutputStream& out;
        Status status;
    } sink{out};
    const auto forward = [](archive*, void* context, const void* bytes, size_t count) -> la_ssize_t {
        Sink& target = *static_cast<Sink*>(context);
        target.status &= target.out.Write(bytes, static_cast<int64_t>(count));
        return target.status.ok() ? static_cast<la_ssize_t>(count) : -1;
    };
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                      archive_write_free);
    const auto check = [&](la_ssize_t outcome) {
        ARROW_RETURN_NOT_OK(sink.status);
        return outcome >= ARCHIVE_OK ? Status::OK()
                                     : refuse("It cannot be written: %1.", archive_error_string(zip.get()));
    };
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);

    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), QDateTime::currentSecsSinceEpoch(), 0);

    ARROW_RETURN_NOT_OK(check(archive_write_set_format_zip(zip.get())));
    ARROW_RETURN_NOT_OK(check(archive_write_set_options(zip.get(), "compression-level=2,hdrcharset=UTF-8")));
    ARROW_RETURN_NOT_OK(
        check(archive_write_set_options(zip.get(), size == ZipSize::Any ? "zip64" : "!zip64")));
    ARROW_RETURN_NOT_OK(check(archive_write_set_bytes_in_last_block(zip.get(), 1)));
    ARROW_RETURN_NOT_OK(check(archive_write_open(zip.get(), &sink, nullptr, forward, nullptr)));
    for (const auto& [name, produce] : entries) {
        archive_entry_set_pathname_utf8(entry.get(), name.toUtf8().constData());
        ARROW_RETURN_NOT_OK(check(archive_write_header(zip.get(), entry.get())));
        ARROW_RETURN_NOT_OK(produce([&](std::string_view text) {
            return check(archive_write_data(zip.get(), text.data(), text.size()));
        }));
    }
    return check(archive_write_close(zip.get()));
}

} // namespace casement
