#pragma once

#include "core/csv/rowindex.h"
#include "core/csv/survey.h"

namespace casement::csv {

struct PipelineJob {
    const Member* member;
    const Survey* survey;
    size_t blockSize;
    /// All of the member is wanted, so threads may read its blocks side by side.
    bool whole;
    int64_t maxRows = INT64_MAX;
    size_t maxBlocks = SIZE_MAX;
    /// Set by the pipeline: the first error in the member's text.
    Status status;
};

/// Whole rows, checked to be UTF-8. The same job always gives the same blocks.
struct IndexedBlock {
    size_t job;
    size_t number;
    int64_t firstLine;
    int64_t firstRow;
    std::string_view text;
    RowIndex& index;
};

using BlockWorker = std::function<Status(const IndexedBlock&)>;

/// Reads, indexes and hands out the blocks of each job. Threads take a member each while there are enough,
/// and then share. Within a member, a thread reads a block, in its turn if that means inflating, and indexes
/// it on the guess that they start at a row. The guesses are confirmed in order, and a wrong one is indexed
/// again.
///
/// An error stops all jobs, except that bytes that contradict an assumed encoding stop only their own.
void runPipeline(std::span<PipelineJob> jobs, int threads, Progress& progress,
                 const std::function<BlockWorker()>& makeWorker);

} // namespace casement::csv
