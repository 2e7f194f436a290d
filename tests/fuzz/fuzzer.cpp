#include "tests/fuzz/targets.h"

#include <QCoreApplication>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size)
{
    // It sets the locale, as in the real programs.
    static int noArguments = 0;
    static const QCoreApplication application(noArguments, nullptr);
    static const auto target = casement::test::fuzzTargets().value(qEnvironmentVariable("FUZZ_TARGET"));
    target(QByteArray(bytes, static_cast<qsizetype>(size)));
    return 0;
}
