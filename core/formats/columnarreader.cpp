#include "core/formats/columnarreader.h"

#include "core/expr/filter.h"
#include "core/formats/arrowfile.h"
#include "core/formats/arrowimport.h"
#include "core/formats/parquetfile.h"
#include "core/import/origin.h"
#include "core/table/gather.h"
#include "core/table/reshape.h"
#include "core/table/retype.h"
#include "core/table/stack.h"

#include <arrow/io/memory.h>
#include <arrow/record_batch.h>

namespace casement {
namespace {

Result<FilePtr> randomAccess(const Member& member, Progress& progress)
{
    if (member.openFile && member.decoders.empty())
        return member.openFile();
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, member.open(progress));
    std::string bytes;
    for (std::string more = " "; !more.empty(); bytes += more) {
        ARROW_ASSIGN_OR_RAISE(more, stream->readUpTo(size_t{4} << 20));
    }
    return std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(std::move(bytes)));
}

Status asDamage(const Status& status)
{
    return status.ok() || status.IsCancelled() ? status : damaged(messageOf(status).section(u'\n', 0, 0));
}

class Load {
public:
    explicit Load(const ReadRequest& request) : m_request(request), m_options(request.options) {}

    Result<Import> run()
    {
        const std::vector<const Member*> members = m_request.selection.chosen();

        // The WHERE is to see the columns of all members, so an empty read comes first.
        for (const bool withRows : {false, true}) {
            for (const Member* member : members)
                ARROW_RETURN_NOT_OK(within(m_request.selection.isLoneFile() ? QString() : member->name,
                                           readMember(*member, withRows)));
            if (!withRows)
                ARROW_RETURN_NOT_OK(prepare());
        }
        m_report->members = m_request.selection.reports();
        m_report->problems = m_request.selection.problems();
        m_report->problemCount = std::ssize(m_report->problems);
        m_report->options = {
            {"fileType", m_request.selection.fileType() == FileType::Parquet ? "parquet" : "arrow"}};
        return Import{Table::make(m_result->columns(), std::move(m_batches)), m_report};
    }

private:
    Status prepare()
    {
        m_request.progress.restart(m_report->estimatedRows);
        ARROW_ASSIGN_OR_RAISE(const TablePtr chosen, applyVars(m_union));
        ARROW_ASSIGN_OR_RAISE(const std::vector<Column> columns,
                              OriginColumns(m_options).columnsBefore(chosen->columns()));
        m_result = Table::make(columns, {});
        if (!m_options.where.isEmpty()) {
            ARROW_ASSIGN_OR_RAISE(m_filter,
                                  expr::Filter::compile(m_options.where, expr::Scope::of(*m_result)));
        }
        return Status::OK();
    }

    Result<TablePtr> applyVars(TablePtr table) const
    {
        Progress unwatched;
        std::vector<const ColumnChoice*> choices(table->columnCount());
        for (const ColumnChoice& choice : m_options.vars) {
            ARROW_ASSIGN_OR_RAISE(const int index, table->findColumn(choice.name));
            choices[index] = &choice;
        }
        std::vector<Column> columns = table->columns();
        std::vector<int> kept;
        for (int index = 0; index < std::ssize(columns); ++index) {
            const ColumnChoice choice = choices[index] ? *choices[index] : ColumnChoice();
            Column& column = columns[index];
            if (choice.drop)
                continue;
            if (choice.type || m_options.allText) {
                const Retyping retyping{choice.type.value_or(ColumnType::Varchar), m_options.decimalMark,
                                        m_options.dateOrder};
                ARROW_ASSIGN_OR_RAISE(table, retype(table, index, retyping, unwatched));
                column = table->column(index);
            }
            const auto orElse = [](const QString& given, const QString& old) {
                return given.isEmpty() ? old : given;
            };
            column = {orElse(choice.rename, column.name), column.type, orElse(choice.label, column.label),
                      orElse(choice.format, column.format)};
            kept.push_back(index);
        }
        if (kept.empty())
            return refuse("It has no columns to load.");
        return project(Table(columns, table->batches()), kept);
    }

    Status readMember(const Member& member, bool withRows)
    {
        ARROW_ASSIGN_OR_RAISE(const FilePtr file, randomAccess(member, m_request.progress));
        BatchSource source;
        ARROW_RETURN_NOT_OK(
            asDamage((m_request.selection.fileType() == FileType::Parquet ? openParquetFile(file)
                                                                          : openArrowFile(file))
                         .Value(&source)));
        std::vector<Column> columns;
        for (const auto& field : source.schema->fields())
            columns.push_back(columnFor(*field));
        columns = withUniqueNames(std::move(columns));
        if (!withRows) {
            m_report->estimatedRows += source.rows;
            return below(*m_union, Table(columns, {})).Value(&m_union);
        }

        while (m_rowsRead < m_options.maxRows.value_or(INT64_MAX)) {
            ARROW_RETURN_NOT_OK(m_request.progress.check());
            std::shared_ptr<arrow::RecordBatch> records;
            ARROW_RETURN_NOT_OK(asDamage(source.next().Value(&records)));
            if (!records)
                break;
            ARROW_RETURN_NOT_OK(asDamage(records->ValidateFull()));
            ARROW_RETURN_NOT_OK(
                add(member, columns,
                    *records->Slice(0, std::min(records->num_rows(),
                                                m_options.maxRows.value_or(INT64_MAX) - m_rowsRead))));
        }
        return Status::OK();
    }

    /// Since the union has no rows, this gives the others under its columns.
    static Result<TablePtr> below(const Table& all, const Table& part)
    {
        Progress unwatched;
        std::vector<ColumnMatch> matches = matchColumns(all, part);
        for (ColumnMatch& match : matches) {
            if (part.rowCount() == 0 && match.target >= 0 && match.source >= 0)
                match.column.type =
                    widerType(match.column.type, part.column(match.source).type).value_or(match.column.type);
        }
        return stack(all, part, matches, unwatched);
    }

    Status add(const Member& member, const std::vector<Column>& columns, const arrow::RecordBatch& records)
    {
        auto batch = std::make_shared<Batch>(records.num_rows());
        if (batch->rows == 0)
            return Status::OK();
        for (int index = 0; index < records.num_columns(); ++index)
            ARROW_RETURN_NOT_OK(within(
                columns[index].name,
                chunkFor(records.column(index), columns[index].type).Value(&batch->chunks.emplace_back())));
        ARROW_ASSIGN_OR_RAISE(TablePtr part, below(*m_union, Table(columns, {batch})));
        ARROW_ASSIGN_OR_RAISE(part, applyVars(part));
        ARROW_ASSIGN_OR_RAISE(batch->chunks,
                              OriginColumns(m_options).chunks(member, m_rowsRead, batch->rows));
        std::ranges::copy(part->batches().front()->chunks, std::back_inserter(batch->chunks));
        m_rowsRead += batch->rows;
        m_request.progress.advance(batch->rows);
        if (m_filter) {
            ARROW_ASSIGN_OR_RAISE(const std::vector<uint32_t> rows, m_filter->matchingRows(*batch));
            ARROW_RETURN_NOT_OK(keepRows(*batch, m_result->columns(), rows));
        }
        m_report->rowsLoaded += batch->rows;
        m_report->rowsFiltered = m_rowsRead - m_report->rowsLoaded;
        m_batches.push_back(std::move(batch));
        return Status::OK();
    }

    const ReadRequest& m_request;
    const ImportOptions& m_options;
    std::shared_ptr<ImportReport> m_report = std::make_shared<ImportReport>();
    // These two have no rows: the columns of all members, and those of the table.
    TablePtr m_union = Table::make({}, {});
    TablePtr m_result;
    std::optional<expr::Filter> m_filter;
    std::vector<BatchPtr> m_batches;
    int64_t m_rowsRead = 0;
};

} // namespace

Result<Import> ColumnarReader::read(const ReadRequest& request) const
{
    return Load(request).run();
}

} // namespace casement
