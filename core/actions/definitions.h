#pragma once

#include "core/actions/action.h"

namespace casement::actions {

// A new action is a file in the folder of its action set, a line here and an entry in actionTypes().

ActionType addCaslib();
ActionType alterCaslib();
ActionType alterTable();
ActionType append();
ActionType caslibInfo();
ActionType columnInfo();
ActionType copyTable();
ActionType deleteRows();
ActionType dropCaslib();
ActionType dropTable();
ActionType fetch();
ActionType fileInfo();
ActionType join();
ActionType loadTable();
ActionType promote();
ActionType save();
ActionType tableInfo();
ActionType update();
ActionType upload();

ActionType crossTab();
ActionType distinct();
ActionType freq();
ActionType groupBy();
ActionType numRows();
ActionType summary();

ActionType setSessOpt();
ActionType undo();
ActionType redo();

} // namespace casement::actions
