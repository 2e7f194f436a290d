#include "core/formats/excel/package.h"

#include "core/base/names.h"

#include <QDir>

namespace casement::excel {
namespace {

struct Elements : XmlParser::Handler {
    explicit Elements(Package::Visit each) : visit(std::move(each)) {}
    void start(std::string_view name, const XmlParser::Attributes& attributes) override
    {
        visit(name, attributes);
    }

    Package::Visit visit;
};

} // namespace

const Member* Package::find(const QString& name) const
{
    const auto found =
        std::ranges::find_if(m_parts, [&](const Member& part) { return sameName(part.name, name); });
    return found == m_parts.end() ? nullptr : &*found;
}

Status Package::parse(const QString& name, XmlParser::Handler& handler) const
{
    if (!find(name))
        return Status::OK();
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, find(name)->open(m_progress));
    XmlParser parser(handler);
    for (bool more = true; more;) {
        ARROW_ASSIGN_OR_RAISE(const std::string piece, stream->readUpTo(XmlParser::pieceBytes));
        ARROW_RETURN_NOT_OK(parser.feed(piece));
        more = !piece.empty();
    }
    return Status::OK();
}

Status Package::visit(const QString& name, Visit each) const
{
    Elements handler(std::move(each));
    return parse(name, handler);
}

Result<std::vector<Package::Link>> Package::linksOf(const QString& name) const
{
    const QString folder = name.first(name.lastIndexOf(u'/') + 1);
    std::vector<Link> links;
    const auto addLink = [&](std::string_view, const XmlParser::Attributes& link) {
        const QString target = toQString(link["Target"]);
        links.push_back({toQString(link["Id"]), toQString(link["Type"]).section(u'/', -1),
                         QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : folder + target)});
    };
    ARROW_RETURN_NOT_OK(visit(folder + "_rels/" + name.mid(folder.size()) + ".rels", addLink));
    return links;
}

QString partOf(const std::vector<Package::Link>& links, const QString& type)
{
    const auto found = std::ranges::find(links, type, &Package::Link::type);
    return found == links.end() ? QString() : found->part;
}

} // namespace casement::excel
