#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size)
{
    static const auto target = casement::test::fuzzTargets().value(qEnvironmentVariable("FUZZ_TARGET"));
    target(QByteArray(bytes, static_cast<qsizetype>(size)));
    return 0;
}
