#include "core/formats/excel/compoundfile.h"

#include "core/base/bytereader.h"
#include "core/source/stream.h"

namespace casement::excel {
namespace {

/// Greater numbers mark the end of a chain, or a free sector.
constexpr uint32_t lastSector = 0xfffffffa;

/// Sectors, and the table that chains them.
struct Sectors {
    std::string_view bytes;
    size_t size;
    std::string table;

    /// A file's last sector may be short.
    std::string_view at(uint64_t sector) const
    {
        return bytes.substr(std::min<uint64_t>(sector * size, bytes.size()), size);
    }

    Result<std::string> chain(uint32_t first, std::optional<uint64_t> length = {}) const
    {
        const ByteReader next(table);
        std::string content;
        for (uint32_t sector = first; sector <= lastSector && content.size() < length.value_or(UINT64_MAX);
             sector = next.u32(4 * uint64_t{sector})) {
            if (at(sector).empty() || content.size() > bytes.size() || next.overran())
                return truncated();
            content += at(sector);
        }
        if (content.size() < length.value_or(0))
            return truncated();
        content.resize(length.value_or(content.size()));
        return content;
    }
};

Result<Sectors> sectorsOf(std::string_view file)
{
    const ByteReader header(file);
    const uint16_t shift = header.u16(30);
    if ((shift != 9 && shift != 12) || file.size() < size_t{1} << shift)
        return truncated();
    Sectors sectors{file.substr(size_t{1} << shift), size_t{1} << shift};
    // The list of the table's own sectors starts in the header. Each further piece ends with the next one's
    // number.
    std::string list(header.bytes(76, 436));
    for (uint32_t piece = header.u32(68); piece <= lastSector;
         piece = ByteReader(sectors.at(piece)).u32(sectors.size - 4)) {
        if (sectors.at(piece).size() < sectors.size || list.size() > file.size())
            return truncated();
        list += sectors.at(piece).substr(0, sectors.size - 4);
    }
    for (size_t at = 0; at < std::min<uint64_t>(list.size(), 4 * uint64_t{header.u32(44)}) &&
                        sectors.table.size() < file.size();
         at += 4) {
        const std::string_view part = sectors.at(ByteReader(list).u32(at));
        if (part.size() < sectors.size)
            return truncated();
        sectors.table += part;
    }
    return sectors;
}

} // namespace

Result<std::optional<std::string>> readCompoundStream(std::string_view file, const QStringList& names)
{
    constexpr size_t entryBytes = 128;
    const ByteReader header(file);
    ARROW_ASSIGN_OR_RAISE(const Sectors sectors, sectorsOf(file));
    ARROW_ASSIGN_OR_RAISE(const std::string directory, sectors.chain(header.u32(48)));
    const ByteReader entries(directory);
    for (const QString& wanted : names) {
        for (size_t at = entryBytes; at + entryBytes <= directory.size(); at += entryBytes) {
            QString name;
            for (size_t letter = 0; letter < 62 && entries.u16(at + letter) != 0; letter += 2)
                name += QChar(entries.u16(at + letter));
            if (name.compare(wanted, Qt::CaseInsensitive) != 0 || entries.u8(at + 66) != 2)
                continue;
            const uint32_t start = entries.u32(at + 116);
            const uint32_t size = entries.u32(at + 120);
            if (size >= header.u32(56))
                return sectors.chain(start, size);
            // Small streams share one, which has small sectors of its own.
            ARROW_ASSIGN_OR_RAISE(const std::string shared, sectors.chain(entries.u32(116)));
            ARROW_ASSIGN_OR_RAISE(const std::string table, sectors.chain(header.u32(60)));
            return Sectors{shared, 64, table}.chain(start, size);
        }
    }
    return std::nullopt;
}

} // namespace casement::excel
