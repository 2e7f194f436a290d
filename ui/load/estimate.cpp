#include "ui/load/estimate.h"

#include "core/base/memory.h"
#include "ui/filter/wherebox.h"
#include "ui/grid/grid.h"
#include "ui/grid/gridheader.h"
#include "ui/grid/pageview.h"
#include "ui/load/columnmenu.h"
#include "ui/load/memberlist.h"
#include "ui/load/optionsform.h"
#include "ui/theme/theme.h"

namespace casement::ui {
namespace {

QString placeFor(int64_t bytes, int64_t cacheRoom)
{
    const int64_t beyond = std::min(bytes, bytes + memoryUse().inMemory - memoryPolicy().budget);
    if (beyond < (1 << 20))
        return phrase("%1 in memory", byteSize(bytes));
    return beyond < cacheRoom
               ? phrase("%1, of which %2 in the disk cache", byteSize(bytes), byteSize(beyond))
               : phrase("%1, which is more than the memory budget and the %2 free for the disk cache",
                        byteSize(bytes), byteSize(cacheRoom));
}

} // namespace

QString estimate(const Import& import, int64_t cacheRoom)
{
    const ImportReport& report = *import.report;
    const int64_t seen = report.rowsLoaded + report.rowsFiltered;
    const double scale =
        seen == 0 ? 1 : std::max(1.0, static_cast<double>(report.estimatedRows) / static_cast<double>(seen));
    const auto scaled = [&](int64_t amount) {
        return scale == 1 ? amount
                          : static_cast<int64_t>(
                                QString::number(static_cast<double>(amount) * scale, 'g', 2).toDouble());
    };
    const QString size = phrase("%1 by %2, %3", counted(scaled(report.rowsLoaded), "%1 row", "%1 rows"),
                                counted(import.table->columnCount(), "%1 column", "%1 columns"),
                                placeFor(scaled(import.table->byteCount()), cacheRoom));
    return scale == 1 ? size : phrase("About %1, going by the first %2 rows", size, grouped(seen));
}

} // namespace casement::ui
