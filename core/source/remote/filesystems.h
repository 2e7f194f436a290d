#pragma once

#include "core/source/remote/datasource.h"

#include <arrow/filesystem/type_fwd.h>

namespace casement {

using FileSystemPtr = std::shared_ptr<arrow::fs::FileSystem>;

// These may wait for the network.
Result<FileSystemPtr> connectToS3(const DataSource& source);
Result<FileSystemPtr> connectToAzure(const DataSource& source);
Result<FileSystemPtr> connectToHadoop(const DataSource& source);

} // namespace casement
