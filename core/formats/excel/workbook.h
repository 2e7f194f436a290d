#pragma once

#include "core/formats/excel/sheettext.h"
#include "core/source/member.h"

namespace casement::excel {

/// An open .xlsx or .xls file.
struct Workbook {
    struct Sheet {
        QString name;
        bool hidden = false;
    };

    std::vector<Sheet> sheets;
    /// The first and last columns that have values, as SheetText measures them.
    std::function<Result<std::optional<std::pair<int, int>>>(size_t sheet, const CellRange&)> measure;
    /// The sheet as a file of delimited text.
    std::function<Result<Member>(size_t sheet, const SheetText::Settings&)> text;
};

Result<Workbook> openXlsx(const FilePtr& file, Progress& progress);
Result<Workbook> openXls(const FilePtr& file, Progress& progress);

} // namespace casement::excel
