#pragma once

namespace casement::ui {

class MainWindow;

void addFileCommands(MainWindow& window);
void addCaslibCommands(MainWindow& window);
void addTableCommands(MainWindow& window);
void addViewCommands(MainWindow& window);

/// After all of the above.
void addMenus(MainWindow& window);

} // namespace casement::ui
