#pragma once

#include "core/formats/excel/xmlparser.h"
#include "core/source/member.h"

namespace casement::excel {

/// The XML parts of an Office file, and the links between them. A part that is not there is empty.
class Package {
public:
    struct Link {
        QString id;
        QString type;
        QString part;
    };
    using Visit = std::function<void(std::string_view element, const XmlParser::Attributes&)>;

    Package(std::vector<Member> parts, Progress& progress) : m_parts(std::move(parts)), m_progress(progress)
    {
    }

    const Member* find(const QString& name) const;
    Status parse(const QString& name, XmlParser::Handler& handler) const;
    Status visit(const QString& name, Visit each) const;
    /// Those of the package itself for an empty name.
    Result<std::vector<Link>> linksOf(const QString& name) const;

private:
    std::vector<Member> m_parts;
    Progress& m_progress;
};

/// The first of that type, or nothing.
QString partOf(const std::vector<Package::Link>& links, const QString& type);

} // namespace casement::excel
