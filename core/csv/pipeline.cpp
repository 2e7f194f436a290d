#include "core/csv/pipeline.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/source/encoding.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace casement::csv {
namespace {

/// One member on its way through.
class MemberRun {
public:
    MemberRun(PipelineJob& job, size_t jobIndex, Progress& progress)
        : m_job(job), m_jobIndex(jobIndex), m_progress(progress), m_line(job.survey->layout.firstDataLine)
    {
    }

    /// Takes one block through every stage. Returns false when there are no more.
    bool step(TextBlock& block, RowIndex& index, const BlockWorker& worker)
    {
        size_t turn = 0;
        Status status;
        std::shared_ptr<const RangedBlockReader> ranged;
        {
            const std::scoped_lock lock(m_readMutex);
            if (m_exhausted || m_stopped) {
                m_reader.reset();
                m_ranged.reset();
                return false;
            }
            turn = m_nextRead++;
            status = turn == 0 ? open() : Status::OK();
            if (m_reader)
                status = m_reader->read(block);
            m_exhausted = !status.ok() || (m_ranged ? m_nextRead == m_ranged->blockCount() : block.final);
            ranged = m_exhausted ? std::move(m_ranged) : m_ranged;
        }
        if (ranged) {
            m_progress.advance(m_job.member->storedSize / static_cast<int64_t>(ranged->blockCount()));
            status = m_progress.check() & ranged->read(turn, block);
        }
        if (status.ok())
            index.build(block, m_job.survey->layout, m_job.maxRows);

        std::optional<IndexedBlock> confirmed;
        {
            std::unique_lock lock(m_turnMutex);
            m_turnChanged.wait(lock, [&] { return m_turn == turn; });
            if (m_stopped)
                status = Status::OK();
            else if (status.ok())
                status = confirm(block, index, confirmed);
            m_stopped = m_stopped || !status.ok();
            ++m_turn;
        }
        m_turnChanged.notify_all();

        if (confirmed && m_job.survey->encoding == utf8Encoding)
            status = checkUtf8(confirmed->text, confirmed->firstLine);
        if (confirmed && status.ok())
            status = worker(*confirmed);
        if (!status.ok())
            fail(turn, std::move(status));
        return true;
    }

    /// Whether it failed in a way that makes reading the other members pointless.
    bool isFatal() const { return m_fatal; }
    bool hasMore() const { return !m_exhausted && !m_stopped; }

private:
    Status open()
    {
        const Survey& survey = *m_job.survey;
        if (m_job.whole && survey.encoding == utf8Encoding) {
            ARROW_ASSIGN_OR_RAISE(RangesPtr ranges, m_job.member->openRanges(m_progress));
            if (ranges) {
                // Neighbours both inflate the members at their seam, which larger blocks make rarer.
                const size_t blockSize = m_job.blockSize * (m_job.member->decoders.empty() ? 1 : 4);
                m_ranged = std::make_shared<RangedBlockReader>(std::move(ranges), survey.layout, blockSize);
                return Status::OK();
            }
        }
        ARROW_ASSIGN_OR_RAISE(StreamPtr text,
                              openText(*m_job.member, survey.encoding, m_progress, Metering::On));
        ARROW_RETURN_NOT_OK(text->skip(survey.layout.dataOffset));
        m_reader.emplace(std::move(text), survey.layout.dialect, m_job.blockSize);
        return Status::OK();
    }

    /// The one stage that runs in order. It does next to nothing unless the guess was wrong.
    Status confirm(TextBlock& block, RowIndex& index, std::optional<IndexedBlock>& confirmed)
    {
        const int64_t rowsLeft = m_job.maxRows - m_rows;
        const bool carried = !m_carry.empty();
        if (carried) {
            m_carry.append(block.text());
            // Trying again only when the text has doubled keeps a huge cell from costing its square.
            if (!block.final && m_carry.size() < m_retrySize)
                return Status::OK();
            block.assign(m_carry);
        }
        if (carried || std::cmp_greater_equal(index.rowCount(), rowsLeft))
            index.build(block, m_job.survey->layout, rowsLeft);
        ARROW_RETURN_NOT_OK(index.limitError(m_line));

        const std::string_view text = block.text().substr(0, index.usedBytes());
        if (!text.empty())
            confirmed.emplace(m_jobIndex, m_blocks++, m_line, m_rows, text, index);
        m_carry = block.text().substr(text.size());
        m_retrySize = std::min(2 * m_carry.size(), limits::rowBytes + 1);
        m_line += index.usedLines();
        m_rows += static_cast<int64_t>(index.rowCount());
        m_stopped = m_rows == m_job.maxRows || m_blocks == m_job.maxBlocks;
        return Status::OK();
    }

    void fail(size_t turn, Status status)
    {
        const std::scoped_lock lock(m_turnMutex);
        m_stopped = true;
        m_fatal = m_fatal || !isEncodingError(status) || !m_job.survey->encodingAssumed;
        if (turn < m_failedTurn) {
            m_failedTurn = turn;
            m_job.status = std::move(status);
        }
    }

    PipelineJob& m_job;
    size_t m_jobIndex;
    Progress& m_progress;
    std::atomic<bool> m_exhausted = false;
    std::atomic<bool> m_stopped = false;
    std::atomic<bool> m_fatal = false;

    std::mutex m_readMutex;
    // One or the other.
    std::optional<BlockReader> m_reader;
    std::shared_ptr<const RangedBlockReader> m_ranged;
    size_t m_nextRead = 0;

    std::mutex m_turnMutex;
    std::condition_variable m_turnChanged;
    size_t m_turn = 0;
    size_t m_failedTurn = SIZE_MAX;
    /// The start of a row that the blocks so far did not finish.
    std::string m_carry;
    size_t m_retrySize = 0;
    size_t m_blocks = 0;
    int64_t m_line;
    int64_t m_rows = 0;
};

} // namespace

void runPipeline(std::span<PipelineJob> jobs, int threads, Progress& progress,
                 const std::function<BlockWorker()>& makeWorker)
{
    std::deque<MemberRun> runs;
    for (PipelineJob& job : jobs)
        runs.emplace_back(job, runs.size(), progress);
    std::atomic<size_t> nextUnstarted = 0;
    std::atomic<bool> fatal = false;

    runOnThreads(threads, [&] {
        TextBlock block;
        RowIndex index;
        const BlockWorker worker = makeWorker();
        const auto finish = [&](MemberRun& run) {
            while (!fatal && run.step(block, index, worker)) {
                if (run.isFatal())
                    fatal = true;
            }
        };
        for (size_t next = nextUnstarted++; next < runs.size(); next = nextUnstarted++)
            finish(runs[next]);
        for (MemberRun& run : runs) {
            if (run.hasMore())
                finish(run);
        }
    });
}

} // namespace casement::csv
