#include "core/base/system.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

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

    ui::MainWindow window(homeFolder());
    window.show();
    // Once the window has its place, the dialog can be centred on it.
    if (!parser.positionalArguments().isEmpty())
        QTimer::singleShot(std::chrono::milliseconds(30), &window,
                           [&] { window.openFiles(parser.positionalArguments()); });
    return QApplication::exec();
}
