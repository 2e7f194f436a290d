#include "app/cli/loadcommand.h"
#include "app/cli/terminal.h"
#include "core/import/options.h"

#include <QCommandLineParser>

using namespace casement;
using namespace casement::cli;

namespace {

const QString usage = R"(Usage:
  casement-cli load PATH... [option=value ...] [--out FILE|-] [--json]
  casement-cli --help | --version)";

void printParameters(const Parameters& parameters, int indent)
{
    for (const Parameter& parameter : parameters) {
        QString help = phrase(parameter.help);
        if (!parameter.choices.isEmpty())
            help += u' ' + phrase("One of %1.", parameter.choices.join(", "));
        if (parameter.byDefault.toBool())
            help += u' ' + phrase("Default: %1.", parameter.byDefault.toString());
        printLine((QString(indent, u' ') + parameter.name).leftJustified(23) + u' ' + help);
        if (parameter.fields)
            printParameters(*parameter.fields, indent + 2);
    }
}

int printHelp()
{
    printLine(usage + "\n\n" + phrase("Options of load:"));
    printParameters(ImportOptions::parameters(), 2);
    return Done;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addOptions({{"out", {}, "file"},
                       QCommandLineOption("json"),
                       QCommandLineOption("version"),
                       QCommandLineOption(QStringList{"h", "help"})});
    if (!parser.parse(QCoreApplication::arguments()))
        return fail(WrongUsage, parser.errorText() + u'\n' + usage);
    if (parser.isSet("help"))
        return printHelp();
    if (parser.isSet("version")) {
        printLine("casement-cli " CASEMENT_VERSION);
        return Done;
    }

    const QStringList words = parser.positionalArguments().mid(1);
    const QString command = parser.positionalArguments().value(0);
    if (command == "load" && !words.isEmpty())
        return LoadCommand{words, parser.value("out"), parser.isSet("json")}.run();
    printLine(usage, stderr);
    return WrongUsage;
}
