#pragma once

#include "core/base/progress.h"
#include "core/import/report.h"
#include "ui/widgets/checklist.h"

namespace casement::ui {

class OptionsForm;

/// The files of an archive or folder. Its ticks are the option `members`. Hidden if there is only one.
class MemberList : public CheckList {
public:
    explicit MemberList(OptionsForm& options);

    /// Keeps the ticks if the members are the same.
    void showMembers(const std::vector<MemberReport>& members);
    bool isNoneTicked() const { return !items().empty() && checkedTexts().isEmpty(); }
};

} // namespace casement::ui
