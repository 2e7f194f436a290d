#pragma once

#include "core/actions/location.h"
#include "ui/session/session.h"

namespace casement::ui {

/// One of the tables that a load makes: of one member, or else of all that the source chooses.
struct LoadTarget {
    QVariantMap casOut;
    QString member;
};

/// The name of one file, or the count of several.
QString titleOf(const QStringList& files);

Action loadAction(const TableSource& source, const Location& place);

Request loadRequest(const TableSource& source, const std::vector<LoadTarget>& targets);

/// Replaces the table by what its files hold now.
Request loadAgain(const TableEntry& entry);

} // namespace casement::ui
