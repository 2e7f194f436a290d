#pragma once

#include "core/csv/layout.h"
#include "core/import/options.h"
#include "core/import/report.h"
#include "core/source/member.h"

namespace casement::csv {

/// What the start of a member shows.
struct Survey {
    QString encoding;
    /// Neither the user nor a byte-order mark gave the encoding, and no byte seen so far contradicts UTF-8.
    bool encodingAssumed = false;
    bool empty = false;
    Layout layout;
    /// The lines above the data that are not a plain header, and what is odd about the header.
    std::vector<Problem> problems;
    int64_t setAside = 0;
    int64_t blankRows = 0;
    bool hasComments = false;
    /// Nearly all sampled rows have the same number of fields, and that is more than one.
    bool tabular = false;
    QString rawText;
};

struct SurveyRequest {
    /// Overrides detection.
    QString encoding;
    /// Keeps the raw text, and cuts the search for the encoding short.
    bool preview = false;
};

Result<Survey> surveyMember(const Member& member, const ImportOptions& options, const SurveyRequest& request,
                            Progress& progress);

} // namespace casement::csv
