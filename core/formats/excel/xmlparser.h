#pragma once

#include "core/base/result.h"

#include <functional>

struct XML_ParserStruct;

namespace casement::excel {

/// Expat, with names stripped of their namespace prefix. It takes its input piece by piece.
class XmlParser {
public:
    struct Attributes {
        const char** pairs;
        /// Empty if it is not there.
        std::string_view operator[](std::string_view name) const;
        int64_t number(std::string_view name, int64_t ifAbsent = 0) const;
    };

    struct Handler {
        virtual ~Handler() = default;
        virtual void start(std::string_view name, const Attributes& attributes) = 0;
        virtual void end(std::string_view) {}

        /// Text is added to this while it is set.
        std::string* sink = nullptr;
    };

    static constexpr size_t pieceBytes = size_t{128} << 10;

    explicit XmlParser(Handler& handler);

    /// An empty piece is the end.
    Status feed(std::string_view piece);

private:
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> m_parser;
};

} // namespace casement::excel
