#include "ui/load/memberlist.h"

#include "ui/load/optionsform.h"

namespace casement::ui {

MemberList::MemberList(OptionsForm& options) : CheckList(phrase("Search files"))
{
    connect(this, &CheckList::changed, &options,
            [this, &options] { options.set("members", checkedTexts()); });
    hide();
}

void MemberList::showMembers(const std::vector<MemberReport>& members)
{
    if (std::ranges::equal(members, items(), {}, &MemberReport::name, &CheckItem::text))
        return;
    std::vector<CheckItem> listed;
    listed.reserve(members.size());
    for (const MemberReport& member : members)
        listed.push_back({member.name, member.whyNot.isEmpty() ? byteSize(member.storedSize) : member.whyNot,
                          member.chosen});
    setItems(std::move(listed));
    setVisible(members.size() > 1);
}

} // namespace casement::ui
