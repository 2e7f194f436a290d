#include "ui/grid/stretch.h"

namespace casement::ui {
namespace {

/// They take next to no memory, as they share their batches.
Status addMissingRows(const Table& shape, int64_t rows, std::vector<BatchPtr>& batches)
{
    const int64_t rowsEach = std::max<int64_t>(1 << 14, rows >> 18);
    for (std::shared_ptr<Batch> batch; rows > 0; rows -= batch->rows) {
        if (!batch || rows < batch->rows) {
            batch = std::make_shared<Batch>(std::min(rows, rowsEach));
            for (const Column& column : shape.columns()) {
                ARROW_ASSIGN_OR_RAISE(batch->chunks.emplace_back(),
                                      repeatedChunk(column.type, {}, batch->rows));
            }
        }
        batches.push_back(batch);
    }
    return Status::OK();
}

} // namespace

Result<PartialView> PartialView::of(const View& page, int64_t first, int64_t total, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const TablePtr rows, page.toTable(progress));
    const Stretch known{first, first + rows->rowCount()};
    std::vector<BatchPtr> batches;
    ARROW_RETURN_NOT_OK(addMissingRows(*rows, first, batches));
    std::ranges::copy(rows->batches(), std::back_inserter(batches));
    ARROW_RETURN_NOT_OK(addMissingRows(*rows, total - known.end, batches));
    return PartialView{View(Table::make(rows->columns(), std::move(batches))), known};
}

} // namespace casement::ui
