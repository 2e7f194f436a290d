#include "core/formats/excel/xmlparser.h"

#include "core/source/stream.h"

#include <expat.h>

#include <charconv>

namespace casement::excel {
namespace {

std::string_view localName(const char* name)
{
    const char* local = name;
    for (; *name != '\0'; ++name)
        local = *name == ':' ? name + 1 : local;
    return {local, name};
}

XmlParser::Handler& handlerOf(void* pointer)
{
    return *static_cast<XmlParser::Handler*>(pointer);
}

} // namespace

std::string_view XmlParser::Attributes::operator[](std::string_view name) const
{
    for (const char** pair = pairs; *pair; pair += 2) {
        if (localName(pair[0]) == name)
            return pair[1];
    }
    return {};
}

int64_t XmlParser::Attributes::number(std::string_view name, int64_t ifAbsent) const
{
    const std::string_view text = (*this)[name];
    std::from_chars(text.begin(), text.end(), ifAbsent);
    return ifAbsent;
}

XmlParser::XmlParser(Handler& handler) : m_parser(XML_ParserCreate(nullptr), XML_ParserFree)
{
    XML_SetUserData(m_parser.get(), &handler);
    XML_SetElementHandler(
        m_parser.get(),
        [](void* to, const char* name, const char** attributes) {
            handlerOf(to).start(localName(name), {attributes});
        },
        [](void* to, const char* name) { handlerOf(to).end(localName(name)); });
    XML_SetCharacterDataHandler(m_parser.get(), [](void* to, const char* text, int length) {
        if (std::string* sink = handlerOf(to).sink)
            sink->append(text, length);
    });
}

Status XmlParser::feed(std::string_view piece)
{
    if (XML_Parse(m_parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty()) ==
        XML_STATUS_OK)
        return Status::OK();
    return damaged(XML_ErrorString(XML_GetErrorCode(m_parser.get())));
}

} // namespace casement::excel
