#pragma once

#include "core/formats/typedfile.h"
#include "core/import/reader.h"

namespace casement {

/// One file of a load or, with no member, a list of media files.
struct TypedInput {
    const Member* member;
    std::function<Result<TypedFile>(const Misfits&)> open;
    /// Put before its errors.
    QString place;
};

/// Reads files that bring their own types as one table. Their columns are matched as in an append.
Result<Import> readTyped(const std::vector<TypedInput>& inputs, const ReadRequest& request);

} // namespace casement
