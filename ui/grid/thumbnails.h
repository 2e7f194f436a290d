#pragma once

#include "core/table/table.h"
#include "ui/jobs/job.h"

#include <QCache>
#include <QImage>

namespace casement::ui {

/// No larger than `room`. Null if the bytes are no image.
QImage decodeImage(std::string_view bytes, QSize room);
bool looksLikeImage(std::string_view bytes);

/// Small pictures of the images in a table's cells, decoded on a worker as they are asked for.
class Thumbnails {
public:
    static constexpr QSize size{96, 52};

    /// `ready` is called whenever another is there.
    Thumbnails(TablePtr table, std::function<void()> ready)
        : m_table(std::move(table)), m_ready(std::move(ready))
    {
    }

    /// Null until it is ready, and for a cell that holds no image.
    QImage at(int64_t row, int column);

private:
    using Place = std::pair<int64_t, int>;

    TablePtr m_table;
    std::function<void()> m_ready;
    QCache<Place, QImage> m_images{1000};
    Job m_decoding;
};

} // namespace casement::ui
