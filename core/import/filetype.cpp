#include "core/import/filetype.h"

#include "core/base/phrase.h"
#include "core/source/encoding.h"

namespace casement {
namespace {

using namespace std::string_view_literals;

struct TypeInfo {
    FileType type;
    const char* description;
    /// The first is the one that reports give.
    QStringList names;
};

const std::vector<TypeInfo> typeInfos{{FileType::Delimited, "delimited text", {"csv", "delimited"}},
                                      {FileType::Xlsx, "an Excel workbook", {"xlsx", "excel", "xls"}},
                                      {FileType::Xls, "an Excel 97 workbook", {"xls", "excel"}},
                                      {FileType::Parquet, "a Parquet file", {"parquet"}},
                                      {FileType::Orc, "an ORC file", {"orc"}},
                                      {FileType::Arrow, "an Arrow file", {"arrow"}},
                                      {FileType::Sas, "a SAS data set", {"basesas", "sas7bdat"}},
                                      {FileType::Xpt, "a SAS transport file", {"xpt"}},
                                      {FileType::Stata, "a Stata file", {"dta"}},
                                      {FileType::Spss, "an SPSS file", {"spss", "sav"}},
                                      {FileType::Jmp, "a JMP table", {"jmp"}}};

struct Signature {
    std::string_view magic;
    FileType type;
    size_t offset = 0;
};

constexpr Signature signatures[] = {{"PAR1\x15", FileType::Parquet},
                                    {"ARROW1\0"sv, FileType::Arrow},
                                    {"\xc2\xea\x81\x60\xb3\x14\x11\xcf", FileType::Sas, 12},
                                    {"HEADER RECORD*******LIB", FileType::Xpt},
                                    {"<stata_dta>", FileType::Stata},
                                    {"$FL2", FileType::Spss},
                                    {"$FL3", FileType::Spss},
                                    {"\xd0\xcf\x11\xe0", FileType::Xls},
                                    {"PK\3\4", FileType::Xlsx},
                                    {"\xff\xff\0\0\7\0\0\0"sv, FileType::Jmp}};

struct Stranger {
    std::string_view magic;
    const char* description;
    const char* advice;
};

const char* const asMedia =
    "To load such files as one row each, set fileType to image, document, audio, video or any.";

const Stranger strangers[] = {{"%PDF-", "a PDF", asMedia},
                              {"\x89PNG", "an image", asMedia},
                              {"\xff\xd8\xff", "an image", asMedia},
                              {"**COMPRESSED**", "a PROC CPORT file",
                               "Export the data from SAS as SAS7BDAT, or with the XPORT engine."},
                              {"\3757zXZ", "an xz archive", "Unpack it first."},
                              {"SQLite format 3", "a SQLite database",
                               "Add it as a caslib of srcType sqlite, and choose a table there."},
                              {"7z\xbc\xaf", "a 7z archive", "Unpack it first."},
                              {"Rar!\x1a", "a RAR archive", "Unpack it first."}};

const TypeInfo& infoOf(FileType type)
{
    return *std::ranges::find(typeInfos, type, &TypeInfo::type);
}

bool isBinary(std::string_view head)
{
    const size_t controls = std::ranges::count_if(
        head, [](char c) { return c == 0 || (c > 1 && c < '\t') || (c > '\r' && c < 0x1a); });
    return announcedEncoding(head).isEmpty() && controls >= 3 && controls * 40 > head.size();
}

/// Marks so short that text could start with them.
std::optional<FileType> weaklyMarked(std::string_view head, const QString& name)
{
    if (head.starts_with("ORC") && (name.endsWith(".orc", Qt::CaseInsensitive) || isBinary(head)))
        return FileType::Orc;
    // Before version 117: the version, the byte order and the kind of file.
    if (head.size() > 4 && head[0] >= 104 && head[0] <= 115 && (head[1] == 1 || head[1] == 2) && head[2] == 1)
        return FileType::Stata;
    return std::nullopt;
}

} // namespace

FileFamily familyOf(FileType type)
{
    return type == FileType::Delimited                       ? FileFamily::Text
           : type == FileType::Xlsx || type == FileType::Xls ? FileFamily::Workbook
                                                             : FileFamily::Typed;
}

bool isSasCatalog(std::string_view head)
{
    return head.size() > 12 && head.substr(12).starts_with("\xc2\xea\x81\x63\xb3\x14\x11\xcf");
}

FileKind kindOf(std::string_view head, const QString& name, bool encodingKnown)
{
    if (name.endsWith(".sashdat", Qt::CaseInsensitive))
        return {{},
                phrase("a SASHDAT file"),
                phrase("That format has no public specification. Save the table from CAS as Parquet, "
                       "SAS7BDAT or CSV.")};
    if (isSasCatalog(head))
        return {{},
                phrase("a SAS format catalog"),
                phrase("Load the data set beside it, which takes its value labels from it.")};
    for (const Signature& signature : signatures) {
        if (head.size() > signature.offset && head.substr(signature.offset).starts_with(signature.magic))
            return {signature.type, describe(signature.type)};
    }
    for (const Stranger& stranger : strangers) {
        if (head.starts_with(stranger.magic))
            return {{}, phrase(stranger.description), phrase(stranger.advice)};
    }
    if (const std::optional<FileType> type = weaklyMarked(head, name))
        return {type, describe(*type)};
    if (!encodingKnown && isBinary(head))
        return {{}, phrase("binary data (or UTF-16 that needs the encoding option)"), phrase(asMedia)};
    return {FileType::Delimited, describe(FileType::Delimited)};
}

QStringList fileTypeNames()
{
    QStringList names{"auto"};
    for (const TypeInfo& info : typeInfos)
        names += info.names;
    names.removeDuplicates();
    return names + mediaTypeNames();
}

const QStringList& mediaTypeNames()
{
    static const QStringList names{"image", "document", "audio", "video", "any"};
    return names;
}

std::vector<FileType> fileTypesNamed(const QString& name)
{
    std::vector<FileType> types;
    for (const TypeInfo& info : typeInfos) {
        if (info.names.contains(name))
            types.push_back(info.type);
    }
    return types;
}

QString nameOf(FileType type)
{
    return infoOf(type).names.front();
}

QString describe(FileType type)
{
    return phrase(infoOf(type).description);
}

} // namespace casement
