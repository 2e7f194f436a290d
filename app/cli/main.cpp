#include "app/cli/loadcommand.h"
#include "app/cli/runcommand.h"
#include "app/cli/terminal.h"
#include "core/actions/action.h"
#include "core/base/system.h"
#include "core/catalog/settings.h"
#include "core/expr/compose.h"
#include "core/import/options.h"

#include <QCommandLineParser>

using namespace casement;
using namespace casement::cli;

namespace {

const QString usage = R"(Usage:
  casement-cli load PATH... [option=value ...] [--where EXPR] [--out FILE|-] [--json]
  casement-cli run SCRIPT|- [--json]
  casement-cli help ACTION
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
        if (parameter.fields && parameter.fields != &ImportOptions::parameters())
            printParameters(*parameter.fields, indent + 2);
    }
}

int printHelp()
{
    printLine(usage + "\n\n" + phrase("Options of load:"));
    printParameters(ImportOptions::parameters(), 2);
    printLine(u'\n' + phrase("Actions of run:"));
    for (const ActionType& type : actionTypes())
        printLine("  " + type.name.leftJustified(23) + phrase(type.help));
    return Done;
}

int printHelp(const QString& action)
{
    const Result<const ActionType*> type = findActionType(action);
    if (!type.ok())
        return fail(Refused, messageOf(type.status()));
    printLine((*type)->name + ": " + phrase((*type)->help));
    printParameters((*type)->parameters, 2);
    return Done;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addOptions({{"out", {}, "file"},
                       {"where", {}, "condition"},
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

    if (const Status applied = applySettings(homeFolder()); !applied.ok())
        printLine(phrase("A setting is not in effect. %1", messageOf(applied)), stderr);
    const QStringList words = parser.positionalArguments().mid(1);
    const QString command = parser.positionalArguments().value(0);
    if (command == "load" && !words.isEmpty())
        return LoadCommand{words, expr::joinConditions(parser.values("where")), parser.value("out"),
                           parser.isSet("json")}
            .run();
    if (command == "run" && words.size() == 1 && !parser.isSet("out") && !parser.isSet("where"))
        return RunCommand{words.front(), parser.isSet("json")}.run();
    if (command == "help")
        return words.isEmpty() ? printHelp() : printHelp(words.front());
    printLine(usage, stderr);
    return WrongUsage;
}
