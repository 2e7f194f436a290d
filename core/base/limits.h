#pragma once

#include <cstddef>
#include <cstdint>

// Input past one of these gets a quick refusal. docs/limits.md lists them.
namespace casement::limits {

constexpr size_t rowBytes = size_t{128} << 20;
constexpr size_t columns = 100'000;
constexpr size_t surplusFields = 2'000;
constexpr size_t members = 1'000'000;
constexpr int containerDepth = 8;
constexpr size_t unpackedBytes = size_t{4} << 30;
constexpr size_t nestedZipBytes = size_t{2} << 30;
constexpr size_t mediaBytes = size_t{1} << 30;
constexpr size_t listedProblems = 10'000;
constexpr int nesting = 200;
constexpr int chainedOperators = 1000;
constexpr size_t crossTabColumns = 1000;
constexpr size_t crossTabCells = 50'000'000;
constexpr int64_t copiedCells = 1'000'000;
constexpr int64_t rowsDeletedByHand = 10'000;
constexpr size_t undoSteps = 100;
constexpr int64_t undoBytes = int64_t{4} << 30;
constexpr int64_t joinedRows = 2'000'000'000;

} // namespace casement::limits
