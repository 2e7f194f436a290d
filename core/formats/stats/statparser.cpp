#include "core/formats/stats/statparser.h"

#include <arrow/io/interfaces.h>

#include <cmath>

namespace casement {
namespace {

struct Context {
    StatParser& parser;
    arrow::io::RandomAccessFile& file;
    int64_t size;
    int64_t position = 0;
    Status status;
    bool stopped = false;
    /// ReadStat asks for a few bytes at a time.
    std::string buffer;
    int64_t bufferStart = 0;

    static Context& of(void* pointer) { return *static_cast<Context*>(pointer); }

    ssize_t read(char* out, size_t wanted)
    {
        constexpr size_t bufferBytes = size_t{256} << 10;
        if (position < bufferStart || std::cmp_greater(position - bufferStart + wanted, buffer.size())) {
            buffer.resize(std::min<size_t>(std::max(wanted, bufferBytes), size - position));
            bufferStart = position;
            if (file.ReadAt(position, std::ssize(buffer), buffer.data()).ValueOr(-1) != std::ssize(buffer))
                return -1;
        }
        const auto count = static_cast<ssize_t>(buffer.copy(out, wanted, position - bufferStart));
        position += count;
        return count;
    }
};

void setInput(readstat_parser_t* parser, Context& context)
{
    readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
    readstat_set_close_handler(parser, [](void*) { return 0; });
    readstat_set_update_handler(parser,
                                [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
    readstat_set_read_handler(parser, [](void* out, size_t bytes, void* pointer) {
        return Context::of(pointer).read(static_cast<char*>(out), bytes);
    });
    readstat_set_seek_handler(
        parser, [](readstat_off_t offset, readstat_io_flags_t from, void* pointer) -> readstat_off_t {
            Context& input = Context::of(pointer);
            const int64_t origin = from == READSTAT_SEEK_SET   ? 0
                                   : from == READSTAT_SEEK_CUR ? input.position
                                                               : input.size;
            if (offset < -origin || offset > input.size - origin)
                return -1;
            return input.position = origin + offset;
        });
    readstat_set_io_ctx(parser, &context);
}

void setHandlers(readstat_parser_t* parser, const StatParser& handlers)
{
    if (handlers.onMetadata)
        readstat_set_metadata_handler(parser, [](readstat_metadata_t* metadata, void* pointer) -> int {
            Context::of(pointer).parser.onMetadata(*metadata);
            return READSTAT_HANDLER_OK;
        });
    if (handlers.onVariable)
        readstat_set_variable_handler(
            parser, [](int, readstat_variable_t* variable, const char* labelSet, void* pointer) -> int {
                return Context::of(pointer).parser.onVariable(*variable, labelSet)
                           ? READSTAT_HANDLER_OK
                           : READSTAT_HANDLER_SKIP_VARIABLE;
            });
    if (handlers.onValue)
        readstat_set_value_handler(
            parser, [](int, readstat_variable_t* variable, readstat_value_t value, void* pointer) -> int {
                Context& context = Context::of(pointer);
                const Result<bool> more = context.parser.onValue(*variable, value);
                if (more.ok() && *more)
                    return READSTAT_HANDLER_OK;
                context.status = more.status();
                context.stopped = true;
                return READSTAT_HANDLER_ABORT;
            });
    if (handlers.onLabel)
        readstat_set_value_label_handler(
            parser,
            [](const char* labelSet, readstat_value_t value, const char* label, void* pointer) -> int {
                Context::of(pointer).parser.onLabel(labelSet, value, label);
                return READSTAT_HANDLER_OK;
            });
}

} // namespace

Status StatParser::run(Parse parse, const FilePtr& file)
{
    ARROW_ASSIGN_OR_RAISE(const int64_t size, file->GetSize());
    Context context{*this, *file, size};
    const std::unique_ptr<readstat_parser_t, decltype(&readstat_parser_free)> parser(readstat_parser_init(),
                                                                                     readstat_parser_free);
    setInput(parser.get(), context);
    setHandlers(parser.get(), *this);
    const QByteArray encodingName = encoding.toLatin1();
    if (!encoding.isEmpty())
        readstat_set_file_character_encoding(parser.get(), encodingName.constData());
    const readstat_error_t error = parse(parser.get(), "", &context);
    if (context.stopped || error == READSTAT_OK)
        return context.status;
    if (error == READSTAT_ERROR_CONVERT_BAD_STRING || error == READSTAT_ERROR_UNSUPPORTED_CHARSET)
        return refuse("Its text is not in the encoding that it names. Set the encoding option.");
    return error == READSTAT_ERROR_READ || error == READSTAT_ERROR_SEEK
               ? truncated()
               : damaged(readstat_error_message(error));
}

MissingCode missingCodeOf(readstat_value_t value)
{
    if (readstat_value_is_tagged_missing(value))
        return missingCodeFor(readstat_value_tag(value));
    return readstat_value_is_system_missing(value) || std::isnan(readstat_double_value(value)) ? plainMissing
                                                                                               : 0;
}

QString labelKeyOf(readstat_value_t value)
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
        return labelKey(textValue(readstat_string_value(value)));
    const MissingCode code = missingCodeOf(value);
    return code != 0 ? toQString(spellMissing(code)) : labelKey(readstat_double_value(value));
}

} // namespace casement
