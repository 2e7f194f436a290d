#pragma once

#include "core/base/parameters.h"
#include "core/query/sort.h"

namespace casement::actions {

// Parameters that several actions share.
Parameter caslibParameter();
Parameter quietParameter();
/// name, label and format.
Parameter columnsParameter(const QString& name, const char* help);
Parameter sortParameter(const QString& name);
/// A table, with the rows and columns wanted of it.
Parameter tableParameter(const QString& name = "table",
                         const char* help = "The table, and the rows and columns wanted of it.");
const Parameters& referenceFields();

std::vector<Column> columnsOf(const Arguments& arguments, const QString& list);
QStringList namesOf(const Arguments& arguments, const QString& list);
std::vector<SortKey> sortKeysOf(const Arguments& arguments, const QString& list);

} // namespace casement::actions
