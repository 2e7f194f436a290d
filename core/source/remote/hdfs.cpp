#include "core/source/remote/filesystems.h"

#include <arrow/filesystem/hdfs.h>

namespace casement {

Result<FileSystemPtr> connectToHadoop(const DataSource& source)
{
    const QUrl address = source.address("server", 0, 0);
    arrow::fs::HdfsOptions options;
    options.ConfigureEndPoint(address.host().isEmpty() ? "default" : address.host().toStdString(),
                              address.port());
    options.ConfigureUser(source.text("username").toStdString());
    const auto connected = arrow::fs::HadoopFileSystem::Make(options);
    if (!connected.ok() && messageOf(connected.status()).contains("Unable to load"))
        return refuse(
            "HDFS needs Hadoop's client and Java on this computer, and they were not found. Set HADOOP_HOME, "
            "JAVA_HOME, and CLASSPATH to what \"hadoop classpath --glob\" prints.");
    return connected;
}

} // namespace casement
