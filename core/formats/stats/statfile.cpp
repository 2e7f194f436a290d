#include "core/formats/stats/statfile.h"

#include "core/formats/stats/celldecoder.h"
#include "core/formats/stats/dialects.h"
#include "core/formats/stats/sascatalog.h"
#include "core/formats/stats/statparser.h"
#include "core/table/chunkbuilder.h"

#include <arrow/io/interfaces.h>

namespace casement {
namespace {

/// SPSS lets a column declare some values missing. Each becomes a special missing value, labelled with what
/// it was.
struct UserMissing {
    struct Range {
        double low;
        double high;
    };
    std::vector<Range> ranges;

    MissingCode codeOf(double value) const
    {
        const auto found = std::ranges::find_if(
            ranges, [&](Range range) { return range.low <= value && value <= range.high; });
        return found == ranges.end()
                   ? 0
                   : static_cast<MissingCode>(firstLetterMissing + (found - ranges.begin()));
    }

    /// Labelled values inside a range get letters of their own.
    void label(ValueLabels& labels)
    {
        constexpr size_t letters = 26;
        for (const QString& key : labels.keys()) {
            const double value = key.toDouble();
            if (const MissingCode code = codeOf(value);
                code != 0 && ranges.size() < letters &&
                ranges[code - firstLetterMissing].low != ranges[code - firstLetterMissing].high)
                ranges.insert(ranges.begin(), {value, value});
        }
        for (size_t index = 0; index < ranges.size(); ++index) {
            const QString low = labelKey(ranges[index].low);
            const QString own = ranges[index].low != ranges[index].high
                                    ? phrase("%1 to %2", low, labelKey(ranges[index].high))
                                : labels.contains(low) ? phrase("%1 (%2)", labels.take(low).toString(), low)
                                                       : low;
            labels[toQString(spellMissing(static_cast<MissingCode>(firstLetterMissing + index)))] = own;
        }
    }
};

struct StatFile {
    FilePtr file;
    StatParser::Parse parse;
    Package package;
    QString encoding;
    std::vector<ColumnType> types;
    std::vector<UserMissing> userMissing;

    /// ReadStat decodes all but transport files, which name no encoding.
    StatParser parser() const { return {.encoding = package == Package::Sas ? QString() : encoding}; }
    CellDecoder decoder() const { return CellDecoder(package == Package::Sas ? encoding : QString()); }
};

/// ReadStat would read a second data set, or half a row, as more of the first.
Status checkTransportFile(const OpenRequest& request, int64_t size)
{
    constexpr size_t recordBytes = 80;
    if (size % recordBytes != 0)
        return truncated();
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, request.member.open(request.progress));
    int dataSets = 0;
    for (bool more = true; more; more = more && !request.options.maxRows) {
        ARROW_ASSIGN_OR_RAISE(const std::string records, stream->readUpTo(recordBytes * 16'384));
        for (size_t at = 0; at < records.size(); at += recordBytes)
            dataSets += std::string_view(records).substr(at).starts_with("HEADER RECORD*******MEMB") ? 1 : 0;
        more = !records.empty();
    }
    return dataSets > 1 ? refuse("It holds several data sets. Export each to a file of its own.")
                        : Status::OK();
}

Status describe(StatFile& source, TypedFile& typed)
{
    CellDecoder decoder = source.decoder();
    const auto text = [&](const char* bytes) { return bytes ? decoder.label(bytes) : QString(); };
    QStringList setNames;
    LabelSets sets;
    int64_t rowBytes = 1;
    StatParser parser = source.parser();
    parser.onMetadata = [&](readstat_metadata_t& metadata) {
        typed.rows = readstat_get_row_count(&metadata);
    };
    parser.onLabel = [&](const char* set, readstat_value_t value, const char* label) {
        sets[set][labelKeyOf(value)] = text(label);
    };
    parser.onVariable = [&](readstat_variable_t& variable, const char* set) {
        const readstat_type_t stored = readstat_variable_get_type(&variable);
        const bool isText = readstat_type_class(stored) == READSTAT_TYPE_CLASS_STRING;
        Looks looks = looksOf(text(readstat_variable_get_format(&variable)), source.package);
        if (looks.meaning.type == ColumnType::Double && stored <= READSTAT_TYPE_INT32)
            looks.meaning.type = ColumnType::Int64;
        source.types.push_back(isText ? ColumnType::Varchar : ColumnType::Double);
        typed.columns.push_back({text(readstat_variable_get_name(&variable)), source.types.back(),
                                 text(readstat_variable_get_label(&variable)), looks.format});
        typed.meanings.push_back(isText ? Meaning() : looks.meaning);
        setNames.append(set);
        rowBytes += static_cast<int64_t>(readstat_variable_get_storage_width(&variable));
        UserMissing& missing = source.userMissing.emplace_back();
        for (int range = 0; !isText && range < readstat_variable_get_missing_ranges_count(&variable); ++range)
            missing.ranges.push_back(
                {readstat_double_value(readstat_variable_get_missing_range_lo(&variable, range)),
                 readstat_double_value(readstat_variable_get_missing_range_hi(&variable, range))});
        if (isText && readstat_variable_get_missing_ranges_count(&variable) > 0)
            typed.notes.append(phrase("The texts that column %1 declares missing are missing here.",
                                      typed.columns.back().name));
        return true;
    };
    ARROW_RETURN_NOT_OK(parser.run(source.parse, source.file));
    for (size_t index = 0; index < typed.columns.size(); ++index)
        source.userMissing[index].label(typed.columns[index].valueLabels =
                                            sets.value(setNames[static_cast<qsizetype>(index)]));
    typed.rowsAreExact = typed.rows >= 0 && source.package != Package::Sas;
    if (!typed.rowsAreExact)
        typed.rows = source.file->GetSize().ValueOr(0) / rowBytes;
    return typed.columns.empty() ? refuse("It has no columns.") : Status::OK();
}

Status readRows(const StatFile& source, int64_t batchRows, std::vector<bool> wanted,
                const TypedFile::Emit& emit)
{
    // Rows are counted at the last wanted column.
    wanted.front() = wanted.front() || std::ranges::count(wanted, true) == 0;
    const auto last = std::ranges::find(wanted.rbegin(), wanted.rend(), true).base() - wanted.begin() - 1;
    std::vector<ChunkBuilder> builders(source.types.begin(), source.types.end());
    int64_t rows = 0;
    const auto flush = [&]() -> Result<bool> {
        Batch batch{std::exchange(rows, 0), std::vector<Chunk>(wanted.size())};
        for (size_t index = 0; index < wanted.size(); ++index) {
            ARROW_ASSIGN_OR_RAISE(
                batch.chunks[index],
                wanted[index] ? std::exchange(builders[index], ChunkBuilder(source.types[index])).finish()
                              : Chunk());
        }
        return emit(std::move(batch));
    };
    CellDecoder decoder = source.decoder();
    StatParser parser = source.parser();
    parser.onVariable = [&](readstat_variable_t& variable, const char*) {
        return std::cmp_less(variable.index, wanted.size()) && wanted[variable.index];
    };
    parser.onValue = [&](readstat_variable_t& variable, readstat_value_t value) -> Result<bool> {
        ChunkBuilder& builder = builders[variable.index];
        if (source.types[variable.index] == ColumnType::Varchar) {
            const char* text =
                readstat_value_is_missing(value, &variable) ? nullptr : readstat_string_value(value);
            ARROW_ASSIGN_OR_RAISE(const std::string_view cell, decoder.decode(text ? text : ""));
            builder.addText(cell);
        } else if (const MissingCode code =
                       missingCodeOf(value) != 0
                           ? missingCodeOf(value)
                           : source.userMissing[variable.index].codeOf(readstat_double_value(value))) {
            builder.addMissing(code);
        } else {
            builder.add(readstat_double_value(value));
        }
        return variable.index == last && ++rows == batchRows ? flush() : true;
    };
    ARROW_RETURN_NOT_OK(parser.run(source.parse, source.file));
    return flush().status();
}

} // namespace

Result<TypedFile> openStatFile(const OpenRequest& request, FileType type)
{
    const auto source = std::make_shared<StatFile>();
    ARROW_ASSIGN_OR_RAISE(source->file, request.member.randomAccess(request.progress));
    source->package = type == FileType::Xpt     ? Package::Sas
                      : type == FileType::Stata ? Package::Stata
                                                : Package::Spss;
    source->parse = std::array{readstat_parse_xport, readstat_parse_dta,
                               readstat_parse_sav}[static_cast<size_t>(source->package)];
    source->encoding = request.options.encoding;
    if (type == FileType::Xpt)
        ARROW_RETURN_NOT_OK(checkTransportFile(request, source->file->GetSize().ValueOr(0)));
    TypedFile typed;
    ARROW_RETURN_NOT_OK(describe(*source, typed));
    if (type == FileType::Xpt)
        addCatalogLabels(request, typed);
    const int64_t batchRows = std::clamp<int64_t>(
        std::min(request.options.maxRows.value_or(INT64_MAX), 2'000'000 / std::ssize(typed.columns)), 1,
        65'536);
    typed.read = [=](size_t, const std::vector<bool>& wanted, const TypedFile::Emit& emit) {
        return readRows(*source, batchRows, wanted, emit);
    };
    return typed;
}

} // namespace casement
