#include "core/catalog/step.h"

#include <unordered_set>

namespace casement {
namespace {

std::optional<Caslib> caslibIn(const CatalogState& state, const QString& name)
{
    const Caslib* caslib = state.caslibNamed(name);
    return caslib ? std::optional(*caslib) : std::nullopt;
}

QString revisionOf(const EntryPtr& entry)
{
    return entry ? entry->revision : QString();
}

int64_t bytesOnlyIn(const Table& table, const EntryPtr& other)
{
    std::unordered_set<Chunk> shared;
    for (const BatchPtr& batch : other ? other->table->batches() : std::vector<BatchPtr>())
        shared.insert(batch->chunks.begin(), batch->chunks.end());
    int64_t bytes = 0;
    for (const BatchPtr& batch : table.batches()) {
        for (int column = 0; column < table.columnCount(); ++column) {
            if (!shared.contains(batch->chunks[column]))
                bytes += byteCount(*batch->chunks[column], table.column(column).type);
        }
    }
    return bytes;
}

} // namespace

Step::Step(QString description, const CatalogState& before, const CatalogState& after)
    : m_description(std::move(description))
{
    for (const CatalogState* state : {&before, &after}) {
        for (const Caslib& caslib : state->caslibs) {
            if (const CaslibChange change{caslibIn(before, caslib.name), caslibIn(after, caslib.name)};
                change[Back] != change[Forth])
                m_caslibs.insert(caslib.name, change);
        }
        for (const EntryPtr& entry : state->tables) {
            if (const TableChange change{before.tables.value(entry->id), after.tables.value(entry->id)};
                change[Back] != change[Forth])
                m_tables.insert(entry->id, change);
        }
    }
    for (const TableChange& change : std::as_const(m_tables))
        m_bytes += change[Back] ? bytesOnlyIn(*change[Back]->table, change[Forth]) : 0;
}

Status Step::take(Way way, CatalogState& state) const
{
    const Way from = way == Back ? Forth : Back;
    const Status overtaken = refuse("Another program has changed that since.");
    for (const auto& [id, change] : m_tables.asKeyValueRange()) {
        if (revisionOf(state.tables.take(id)) != revisionOf(change[from]))
            return overtaken;
    }
    for (const auto& [name, change] : m_caslibs.asKeyValueRange()) {
        const std::optional<Caslib>& wanted = change[way];
        if (caslibIn(state, name) != change[from] || (!wanted && !state.tablesIn(name).empty()))
            return overtaken;
        if (wanted)
            state.putCaslib(*wanted);
        else
            state.removeCaslib(name);
    }
    for (const auto& [id, change] : m_tables.asKeyValueRange()) {
        if (change[way])
            state.tables.insert(id, change[way]);
    }
    for (const EntryPtr& entry : std::as_const(state.tables))
        ARROW_RETURN_NOT_OK(state.checkPlace(*entry));
    return Status::OK();
}

} // namespace casement
