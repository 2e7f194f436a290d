#include "core/base/system.h"
#include "core/source/remote/calls.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>

using namespace casement;

namespace {

/// --help and --version need no display.
std::unique_ptr<QCoreApplication> makeApplication(int& argc, char** argv)
{
    const auto onlyAsks = [](const char* word) {
        return QStringList{"-h", "--help", "-v", "--version"}.contains(word);
    };
    if (std::any_of(argv + 1, argv + argc, onlyAsks))
        return std::make_unique<QCoreApplication>(argc, argv);
    return std::make_unique<QApplication>(argc, argv);
}

} // namespace

int main(int argc, char** argv)
{
    const auto application = makeApplication(argc, argv);
    QApplication::setApplicationName("casement");
    QApplication::setApplicationVersion(CASEMENT_VERSION);
    QApplication::setDesktopFileName("casement");
    QCommandLineParser parser;
    parser.setApplicationDescription(phrase("A desktop data explorer. For scripts there is casement-cli."));
    parser.addPositionalArgument("file", phrase("Files, archives or folders to load as one table."),
                                 "[FILE...]");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(*application);
    if (!qobject_cast<QApplication*>(application.get()))
        parser.showHelp(2);

    auto window = std::make_unique<ui::MainWindow>(homeFolder(), parser.positionalArguments());
    window->show();
    const int exitCode = QApplication::exec();
    window.reset();
    return leaveCalls(exitCode);
}
