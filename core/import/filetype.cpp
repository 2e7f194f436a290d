#include "core/import/filetype.h"

#include "core/base/phrase.h"
#include "core/source/encoding.h"

namespace casement {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view magic;
    const char* description;
    std::optional<FileType> type;
    size_t offset = 0;
};

constexpr Signature signatures[] = {
    {"PAR1\x15", "a Parquet file", FileType::Parquet},
    {"ARROW1\0"sv, "an Arrow file", FileType::Arrow},
    {"\xc2\xea\x81\x60\xb3\x14\x11\xcf", "a SAS data set", {}, 12},
    {"HEADER RECORD*******LIB", "a SAS transport file"},
    {"<stata_dta>", "a Stata file"},
    {"$FL2", "an SPSS file"},
    {"$FL3", "an SPSS file"},
    {"\xd0\xcf\x11\xe0", "an Office file"},
    {"PK\3\4", "an Office file"},
    {"%PDF-", "a PDF"},
    {"\3757zXZ", "an xz archive"},
    {"7z\xbc\xaf", "a 7z archive"},
    {"Rar!\x1a", "a RAR archive"},
};

} // namespace

FileKind kindOf(std::string_view head, bool encodingKnown)
{
    for (const Signature& signature : signatures) {
        if (head.size() > signature.offset && head.substr(signature.offset).starts_with(signature.magic))
            return {signature.type, phrase(signature.description)};
    }
    const size_t controls = std::ranges::count_if(
        head, [](char c) { return c == 0 || (c > 1 && c < '\t') || (c > '\r' && c < 0x1a); });
    if (!encodingKnown && announcedEncoding(head).isEmpty() && controls >= 3 && controls * 40 > head.size())
        return {{}, phrase("binary data (or UTF-16 that needs the encoding option)")};
    return {FileType::Delimited, describe(FileType::Delimited)};
}

std::optional<FileType> fileTypeNamed(const QString& name)
{
    if (name.isEmpty())
        return std::nullopt;
    return name == "parquet" ? FileType::Parquet : name == "arrow" ? FileType::Arrow : FileType::Delimited;
}

QString describe(FileType type)
{
    const auto* found = std::ranges::find(signatures, type, &Signature::type);
    return phrase(found == std::end(signatures) ? "delimited text" : found->description);
}

} // namespace casement
