#include "core/import/problemlog.h"

#include "core/base/limits.h"
#include "core/base/textsearch.h"

namespace casement {

void ProblemLog::add(const Place& place, const std::function<Problem()>& describe)
{
    ++m_count;
    const std::scoped_lock lock(m_mutex);
    if (m_kept.size() == limits::listedProblems) {
        if (m_kept.rbegin()->first < place)
            return;
        m_kept.erase(std::prev(m_kept.end()));
    }
    m_kept.emplace(place, describe()).first->second.line = place.line;
}

QString rawExcerpt(std::string_view text)
{
    constexpr size_t longest = 1000;
    text = withoutLineEnd(text);
    return text.size() > longest ? toQString(text.substr(0, longest)).chopped(3) + u'…' : toQString(text);
}

} // namespace casement
