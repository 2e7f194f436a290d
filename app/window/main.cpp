#include "core/base/system.h"
#include "core/source/remote/calls.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>

using namespace casement;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setApplicationName("casement");
    QApplication::setApplicationVersion(CASEMENT_VERSION);
    QApplication::setDesktopFileName("casement");

    QCommandLineParser parser;
    parser.setApplicationDescription(phrase("A desktop data explorer."));
    parser.addPositionalArgument("file", phrase("Files, archives or folders to load as one table."),
                                 "[FILE...]");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);

    auto window = std::make_unique<ui::MainWindow>(homeFolder(), parser.positionalArguments());
    window->show();
    const int exitCode = QApplication::exec();
    window.reset();
    return leaveCalls(exitCode);
}
