#include "core/formats/sas/page.h"

#include <arrow/io/interfaces.h>

namespace casement::sas {

Result<Header> Header::read(arrow::io::RandomAccessFile& file)
{
    constexpr int64_t smallest = 256;
    constexpr int64_t largestPage = int64_t{1} << 28;
    constexpr char wide = '3';
    ARROW_ASSIGN_OR_RAISE(const int64_t size, file.GetSize());
    std::string start(smallest, '\0');
    if (file.ReadAt(0, smallest, start.data()).ValueOr(0) != smallest)
        return truncated();

    Header header{start[32] == wide ? size_t{8} : size_t{4}, start[37] == 0};
    const ByteReader fields(start, header.bigEndian);
    const size_t shift = start[35] == wide ? 4 : 0;
    header.mayBeUnaligned = fields.bytes(212 + shift + header.wordBytes + 1, 7) == ".0000M0";
    header.encodingCode = fields.u8(70);
    header.bytes = fields.u32(196 + shift);
    header.pageBytes = fields.u32(200 + shift);
    header.pages = static_cast<int64_t>(fields.word(204 + shift, header.wordBytes));
    if (header.bytes < smallest || header.pageBytes < smallest || header.pageBytes > largestPage ||
        header.pages < 0)
        return damaged(phrase("its header is not valid"));
    // Some writers leave the count at 0.
    const int64_t present = (size - header.bytes) / header.pageBytes;
    if (header.pages == 0)
        header.pages = present;
    if (header.pages > present || present <= 0)
        return truncated();
    return header;
}

Status Header::readPages(arrow::io::RandomAccessFile& file, int64_t first, int64_t count, char* out) const
{
    return file.ReadAt(bytes + first * pageBytes, count * pageBytes, out).ValueOr(0) == count * pageBytes
               ? Status::OK()
               : truncated();
}

} // namespace casement::sas
