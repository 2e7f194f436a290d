#include "core/formats/typedreader.h"

#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/formats/partitions.h"
#include "core/formats/typedschema.h"
#include "core/import/origin.h"
#include "core/table/gather.h"
#include "core/table/tablebuilder.h"

#include <set>

namespace casement {
namespace {

/// An open file, with its columns as the table will have them.
struct Source {
    TypedFile file;
    /// The file's, then those of its folders.
    std::vector<Column> columns;
    std::vector<Value> partitionValues;
};

struct Tally {
    std::vector<TableBuilder::Kept> batches;
    int64_t read = 0;
};

/// One try at a load.
class Load {
public:
    Load(const std::vector<TypedInput>& inputs, const ReadRequest& request, const Misfits& misfits)
        : m_inputs(inputs), m_request(request), m_options(request.options), m_misfits(misfits),
          m_partitions(inputs.front().member ? request.selection.chosen() : std::vector<const Member*>()),
          m_schema(m_options), m_sources(inputs.size()), m_tallies(inputs.size())
    {
    }

    Result<Import> run()
    {
        ARROW_RETURN_NOT_OK(survey());
        m_builder = std::make_unique<TableBuilder>(m_schema.result().columns());
        // Counting rows needs them in order. Otherwise threads share the files, or else each file's parts.
        const int threads = m_options.maxRows || m_options.addRowId ? 1 : m_options.threads;
        const bool byFile =
            std::ssize(m_inputs) >= threads * 2 ||
            std::ranges::all_of(m_sources, [](const Source& source) { return source.file.parts == 1; });
        ARROW_RETURN_NOT_OK(parallelFor(
            m_inputs.size(),
            [&](size_t input) { return blame(input, readFile(input, byFile ? 1 : threads)); },
            byFile ? threads : 1));

        std::vector<TableBuilder::Kept> batches;
        for (const std::vector<Tally>& parts : m_tallies) {
            for (const Tally& part : parts)
                std::ranges::copy(part.batches, std::back_inserter(batches));
        }
        ARROW_ASSIGN_OR_RAISE(const TablePtr table, m_builder->finish(batches));
        m_report->rowsLoaded = table->rowCount();
        m_report->rowsFiltered = m_rowsRead - table->rowCount();
        m_report->members = m_request.selection.reports();
        std::ranges::stable_sort(m_report->problems, {}, &Problem::member);
        m_report->problemCount = std::ssize(m_report->problems);
        return Import{table, m_report};
    }

private:
    Status blame(size_t input, const Status& status) const
    {
        return misfitColumn(status) ? status : within(m_inputs[input].place, status);
    }
    const Member& memberOf(size_t input) const
    {
        return m_inputs[input].member ? *m_inputs[input].member : m_request.selection.members().front();
    }
    int64_t rowsLeft() const { return m_options.maxRows.value_or(INT64_MAX) - m_rowsRead; }

    void note(size_t input, const QString& reason)
    {
        const std::scoped_lock lock(m_mutex);

        if (m_noted.insert({input, reason}).second)
            m_report->problems.push_back({.member = memberOf(input).name, .reason = reason});
    }

    Result<Source> open(size_t input)
    {
        ARROW_RETURN_NOT_OK(m_request.progress.check());
        ARROW_ASSIGN_OR_RAISE(TypedFile file, m_inputs[input].open(m_misfits));
        if (file.columns.size() > limits::columns)
            return refuse("It has more columns than the limit of %1.", grouped(limits::columns));
        Source source{.columns = withUniqueNames(file.columns)};
        for (size_t index = 0; index < file.meanings.size(); ++index) {
            Column& column = source.columns[index];
            const Meaning& meaning = file.meanings[index];
            if (meaning.type == ColumnType::Double)
                continue;
            column.type = typeAfter(meaning, m_misfits.value(nameKey(column.name)));
            if (column.type != meaning.type)
                column.format.clear();
            if (column.type == ColumnType::Double && meaning.type != ColumnType::Int64)
                note(input, phrase("Column %1 stays a number, as not all its values are a %2.", column.name,
                                   typeName(meaning.type)));
        }
        for (const Column& column : m_partitions.columns()) {
            if (std::ranges::none_of(source.columns,
                                     [&](const Column& own) { return sameName(own.name, column.name); })) {
                source.columns.push_back(column);
                source.partitionValues.push_back(m_partitions.valueOf(memberOf(input), column));
            }
        }
        source.file = std::move(file);
        return source;
    }

    Status survey()
    {
        constexpr size_t mostKeptOpen = 16;
        m_report->problems = m_request.selection.problems();
        ARROW_RETURN_NOT_OK(parallelFor(
            m_inputs.size(),
            [&](size_t input) {
                ARROW_RETURN_NOT_OK(blame(input, open(input).Value(&m_sources[input])));
                if (m_inputs.size() > mostKeptOpen)
                    m_sources[input].file = {.rows = m_sources[input].file.rows,
                                             .notes = m_sources[input].file.notes};
                return Status::OK();
            },
            m_options.threads));
        for (size_t input = 0; input < m_inputs.size(); ++input) {
            for (const QString& reason :
                 m_sources[input].file.notes + m_schema.addFile(m_sources[input].columns))
                note(input, reason);
            m_report->estimatedRows += m_sources[input].file.rows;
        }
        m_request.progress.restart(m_report->estimatedRows);
        ARROW_RETURN_NOT_OK(m_schema.settle());
        if (!m_options.where.trimmed().isEmpty()) {
            ARROW_ASSIGN_OR_RAISE(m_filter,
                                  expr::Filter::compile(m_options.where, expr::Scope::of(m_schema.result())));
        }
        return Status::OK();
    }

    Status readFile(size_t input, int threads)
    {
        if (rowsLeft() == 0)
            return Status::OK();
        Source source = std::move(m_sources[input]);
        if (!source.file.read) {
            const std::vector<Column> surveyed = source.columns;
            ARROW_ASSIGN_OR_RAISE(source, open(input));
            if (source.columns != surveyed)
                return changedMeanwhile();
        }
        const TypedFile& file = source.file;
        std::vector<bool> wanted(file.columns.size());
        std::vector<std::vector<expr::Filter>> tests;
        for (size_t index = 0; index < source.columns.size(); ++index) {
            tests.push_back(m_schema.boundTestsFor(source.columns[index]));
            if (index < wanted.size())
                wanted[index] = m_schema.isWanted(source.columns[index].name);
        }
        std::vector<Tally>& tallies = m_tallies[input];
        tallies.resize(file.parts);
        ARROW_RETURN_NOT_OK(parallelFor(
            file.parts,
            [&](size_t part) -> Status {
                if (rowsLeft() == 0)
                    return Status::OK();
                if (const std::optional<int64_t> skipped = rowsRuledOut(source, part, tests)) {
                    count(tallies[part], std::min(*skipped, rowsLeft()));
                    return Status::OK();
                }
                return file.read(part, wanted, [&](Batch batch) {
                    return take(input, source, std::move(batch), tallies[part]);
                });
            },
            threads));

        int64_t read = 0;
        for (const Tally& part : tallies)
            read += part.read;
        if (file.rowsAreExact && read != file.rows && rowsLeft() > 0)
            return damaged(phrase("it should have %1, but has %2", counted(file.rows, "%1 row", "%1 rows"),
                                  grouped(read)));
        return Status::OK();
    }

    /// The part's number of rows, if its bounds show that none passes the WHERE.
    static std::optional<int64_t> rowsRuledOut(const Source& source, size_t part,
                                               const std::vector<std::vector<expr::Filter>>& tests)
    {
        const size_t own = source.file.columns.size();
        for (size_t index = 0; source.file.bounds && index < tests.size(); ++index) {
            if (tests[index].empty())
                continue;
            auto [rows, values] = source.file.bounds(part, index < own ? static_cast<int>(index) : -1);
            if (index >= own)
                values = repeatedChunk(source.columns[index].type, source.partitionValues[index - own], 1)
                             .ValueOr(nullptr);
            for (const expr::Filter& test : tests[index]) {
                if (values &&
                    test.matchingRows({values->length, {values}}).ValueOr(std::vector<uint32_t>(1)).empty())
                    return rows;
            }
        }
        return std::nullopt;
    }

    void count(Tally& tally, int64_t rows)
    {
        tally.read += rows;
        m_rowsRead += rows;
        m_request.progress.advance(rows);
    }

    Status complete(size_t input, const Source& source, Batch& batch)
    {
        for (size_t index = 0; index < batch.chunks.size(); ++index) {
            const Column& column = source.columns[index];
            Chunk& chunk = batch.chunks[index];
            if (!chunk) {
                ARROW_ASSIGN_OR_RAISE(chunk, repeatedChunk(column.type, {}, batch.rows));
            } else if (column.type != source.file.columns[index].type) {
                const bool special = hasSpecialMissing(*chunk);
                ARROW_ASSIGN_OR_RAISE(chunk, convertDoubles(chunk, source.file.meanings[index], column.type));
                if (!chunk)
                    return misfit(column.name);
                if (special)
                    note(input,
                         phrase("The special missing values of %1 became ordinary ones, as it is a %2.",
                                column.name, typeName(column.type)));
            }
        }
        for (const Value& value : source.partitionValues) {
            const ColumnType type = source.columns[batch.chunks.size()].type;
            ARROW_ASSIGN_OR_RAISE(batch.chunks.emplace_back(), repeatedChunk(type, value, batch.rows));
        }
        return Status::OK();
    }

    Result<bool> take(size_t input, const Source& source, Batch batch, Tally& tally)
    {
        ARROW_RETURN_NOT_OK(m_request.progress.check());
        if (batch.rows == 0)
            return true;
        ARROW_RETURN_NOT_OK(complete(input, source, batch));
        if (batch.rows > rowsLeft()) {
            batch.rows = rowsLeft();
            for (Chunk& chunk : batch.chunks)
                chunk = chunk->Slice(0, batch.rows);
        }
        ARROW_ASSIGN_OR_RAISE(
            const TablePtr part,
            m_schema.conform(Table::make(source.columns, {std::make_shared<Batch>(std::move(batch))})));

        auto kept = std::make_shared<Batch>(part->rowCount());
        ARROW_ASSIGN_OR_RAISE(kept->chunks,
                              OriginColumns(m_options).chunks(memberOf(input), m_rowsRead, kept->rows));
        std::ranges::copy(part->batches().front()->chunks, std::back_inserter(kept->chunks));
        count(tally, kept->rows);
        if (m_filter) {
            ARROW_ASSIGN_OR_RAISE(const std::vector<uint32_t> rows, m_filter->matchingRows(*kept));
            ARROW_RETURN_NOT_OK(keepRows(*kept, m_schema.result().columns(), rows));
        }
        ARROW_ASSIGN_OR_RAISE(tally.batches.emplace_back(), m_builder->keep(*kept));
        return rowsLeft() > 0;
    }

    const std::vector<TypedInput>& m_inputs;
    const ReadRequest& m_request;
    const ImportOptions& m_options;
    const Misfits& m_misfits;
    Partitions m_partitions;
    TypedSchema m_schema;
    std::optional<expr::Filter> m_filter;
    std::unique_ptr<TableBuilder> m_builder;
    std::vector<Source> m_sources;
    /// By input and part.
    std::vector<std::vector<Tally>> m_tallies;
    std::atomic<int64_t> m_rowsRead = 0;
    std::mutex m_mutex;
    std::set<std::pair<size_t, QString>> m_noted;
    std::shared_ptr<ImportReport> m_report = std::make_shared<ImportReport>();
};

} // namespace

Result<Import> readTyped(const std::vector<TypedInput>& inputs, const ReadRequest& request)
{
    constexpr int widestStep = 2;
    Misfits misfits;
    while (true) {
        Result<Import> import = Load(inputs, request, misfits).run();
        const std::optional<QString> column = misfitColumn(import.status());
        if (!column)
            return import;
        if (misfits[nameKey(*column)]++ == widestStep)
            return refuse("The values of column %1 fit no type.", *column);
    }
}

} // namespace casement
