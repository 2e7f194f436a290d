#include "ui/append/appenddialog.h"

#include "core/actions/filesource.h"
#include "core/actions/location.h"
#include "ui/files/filedialogs.h"
#include "ui/filter/wherebox.h"
#include "ui/grid/grid.h"
#include "ui/load/loadrequest.h"
#include "ui/load/memberlist.h"
#include "ui/load/optionsform.h"

#include <QDropEvent>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>

namespace casement::ui {
namespace {

/// Later deliveries are likely to need what the first one did.
QVariantMap optionsFor(const TableEntry& target, const Dragged& source)
{
    QVariantMap options = target.source.importOptions;
    for (const char* name : {"members", "maxRows", "archiveType", "showFile"})
        options.remove(name);
    options.insert(source.importOptions());
    return options;
}

Action locate(Action action, const Location& place)
{
    action.arguments["source"] = place.source(action.arguments["source"].toMap());
    return action;
}

QString summaryOf(const actions::AppendPlan& plan)
{
    if (plan.isSample && plan.rowsPassing < 0)
        return phrase("The source's rows will be counted as they are appended.");
    const int64_t added = plan.isSample ? plan.rowsPassing : plan.source.table->rowCount();
    if (plan.target->onServer)
        return phrase(plan.sourceOnServer
                          ? "%1 will be added without leaving the server. That cannot be undone."
                          : "%1 will be sent to the server. That cannot be undone.",
                      counted(added, "%1 row", "%1 rows"));
    const QString there = grouped(plan.target->table->rowCount());
    return plan.isSample
               ? phrase("%1 will be added to the %2 there.", counted(added, "%1 row", "%1 rows"), there)
               : phrase("%1 of %2 will be added to the %3 there.", grouped(added),
                        counted(plan.rowsRead, "%1 row", "%1 rows"), there);
}

QString fateOf(const ColumnMatch& match, const TableEntry& target, bool addColumns)
{
    if (!match.conflict.isEmpty())
        return phrase("Refused. %1", match.conflict);
    if (match.target < 0)
        return addColumns ? phrase("Added, and missing in the old rows") : phrase("Left out");
    if (match.source < 0)
        return target.onServer ? phrase("Left to the server's default") : phrase("Missing in the new rows");
    return match.column.type == target.table->column(match.target).type
               ? QString()
               : phrase("Becomes %1", typeName(match.column.type));
}

} // namespace

AppendDialog::AppendDialog(Session& session, const QString& targetId, const Dragged& source, QWidget* parent)
    : FormDialog({}, phrase("Append"), parent), m_session(session),
      m_target(session.state().tables.value(targetId)),
      m_source(named(choiceBox({QString()}), phrase("Source"))),
      m_options(new OptionsForm(*this, optionsFor(*m_target, source), OptionsForm::AllFolded)),
      m_members(new MemberList(*m_options)), m_pages(new QTabWidget),
      m_matches(new Grid(phrase("Column matching"), Grid::Report)), m_rows(new Grid(phrase("Preview")))
{
    setWindowTitle(phrase("Append to %1", excerpt(m_target->name)));
    setAcceptDrops(true);
    for (const Caslib& caslib : session.state().caslibs)
        std::ranges::copy(session.state().tablesIn(caslib.name), std::back_inserter(m_tables));
    useFiles(source.files);
    for (const EntryPtr& entry : m_tables) {
        m_source->addItem(fullName(*entry));
        if (entry->id == source.tableId)
            m_source->setCurrentIndex(m_source->count() - 1);
    }
    auto* choose = new QPushButton(phrase("Choose files…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        askForFiles(this, [this](const QStringList& files) {
            m_options->set("members", {});
            useFiles(files);
        });
    });
    m_source->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    addField(phrase("From"), panel(row({m_source, choose})));
    watch(m_source);
    m_where = addField(phrase("WHERE"), whereBox({}, m_target->table->columnNames(),
                                                 phrase("Append only the rows that meet a condition")));
    m_showFile = addFlag(phrase("Put each row's file name in the column fileName"),
                         m_target->table->indexOf("fileName") >= 0);
    m_options->omit("showFile");
    m_addColumns = addFlag(phrase("Add the columns that the table lacks"), !m_target->onServer);
    m_addColumns->setEnabled(!m_target->onServer);

    m_pages->setDocumentMode(true);
    m_pages->addTab(m_matches, phrase("&Columns"));
    m_pages->addTab(m_rows, phrase("&Rows"));
    m_members->layout()->setContentsMargins(0, 0, 8, 0);
    body()->addWidget(split(Qt::Horizontal, {m_members, m_pages}, {250, 700}, 1), 1);
    body()->addWidget(m_options);
    resize(980, 660);
    (source.isEmpty() ? static_cast<QWidget*>(choose) : m_where)->setFocus();
    onChange([this] { check(); });
    onAccept([this] { append(); });
}

void AppendDialog::useFiles(const QStringList& files)
{
    m_files = files;
    m_source->setItemText(0, files.isEmpty() ? phrase("Choose a table here, or drop files") : titleOf(files));
    m_source->setCurrentIndex(0);
    m_members->showMembers({});
    changed();
}

void AppendDialog::dragEnterEvent(QDragEnterEvent* event)
{
    if (!Dragged::from(*event->mimeData()).files.isEmpty())
        acceptAsCopy(*event);
}

void AppendDialog::dropEvent(QDropEvent* event)
{
    acceptAsCopy(*event);
    m_options->set("members", {});
    useFiles(Dragged::from(*event->mimeData()).files);
}

Action AppendDialog::action() const
{
    QVariantMap source = isFromFiles() ? QVariantMap() : referenceTo(*m_tables[m_source->currentIndex() - 1]);
    QVariantMap options = m_options->options();
    if (m_showFile->isChecked())
        options["showFile"] = true;
    if (isFromFiles() && !options.isEmpty() && !m_session.holdsTables(m_files))
        source["importOptions"] = options;
    return {"table.append",
            {{"source", withText(source, "where", m_where->text())},
             {"target", referenceTo(*m_target)},
             {"addColumns", m_addColumns->isChecked()}}};
}

void AppendDialog::check()
{
    const bool hasOptions = isFromFiles() && !m_session.holdsTables(m_files);
    m_showFile->setEnabled(hasOptions);
    m_options->setVisible(hasOptions);
    m_pages->setEnabled(false);
    m_checking.cancel();
    const bool hasSource = !isFromFiles() || (!m_files.isEmpty() && !m_members->isNoneTicked());
    setReady(false);
    setSummary(hasSource ? phrase("Reading…") : QString());
    if (!hasSource)
        return;
    const auto work = [catalog = m_session.catalog(), wanted = action(),
                       files = isFromFiles() ? m_files : QStringList()](Progress& progress) {
        const Location place = files.isEmpty() ? Location() : Location::of(files, *catalog->state());
        const CatalogState state = place.within(*catalog->state());
        const Result<Call> call =
            prepare(files.isEmpty() ? wanted : locate(wanted, place), *catalog, progress);
        Check check{call.ok() ? actions::planAppend(state, *call, actions::Reading::SampleIfDistant)
                              : call.status()};
        if (check.plan.ok() && check.plan->source.report)
            check.members = check.plan->source.report->members;
        else if (!check.plan.ok() && call.ok() && !files.isEmpty())
            check.members = actions::membersOf(state, call->arguments.group("source"), progress);
        return check;
    };
    m_checking.start({}, work, [this](const Check& check) {
        m_members->showMembers(check.members);
        m_where->markError(check.plan.status());
        message().say(check.plan.status());
        setSummary({});
        if (check.plan.ok())
            showPlan(*check.plan);
    });
}

void AppendDialog::showPlan(const AppendPlan& plan)
{
    const Table& target = *plan.target->table;
    const Table& source = *plan.source.table;
    const auto typeIn = [](const Table& table, int column) {
        return column < 0 ? Value() : textValue(typeName(table.column(column).type));
    };
    std::vector<std::vector<Value>> odd;
    std::vector<std::vector<Value>> plain;
    QStringList conflicts;
    for (const ColumnMatch& match : plan.matches) {
        const QString fate = fateOf(match, *plan.target, m_addColumns->isChecked());
        (fate.isEmpty() ? plain : odd)
            .push_back({textValue(match.column.name), typeIn(target, match.target),
                        typeIn(source, match.source), textValue(fate.isEmpty() ? phrase("Matches") : fate)});
        if (!match.conflict.isEmpty())
            conflicts.append(phrase("Column %1: %2", match.column.name, match.conflict));
    }
    m_pages->setTabText(0, odd.empty() ? phrase("&Columns: all match")
                                       : phrase("&Columns: %1 to check", odd.size()));
    odd.insert(odd.end(), plain.begin(), plain.end());
    m_matches->setTable(
        Table::fromRows(
            {{phrase("Column")}, {phrase("In the table")}, {phrase("In the source")}, {phrase("Result")}},
            odd)
            .ValueOr(nullptr));
    m_rows->setTable(plan.source.table);
    m_pages->setTabVisible(1, !plan.isSample || plan.source.report);
    m_pages->setEnabled(true);
    m_where->setColumns(source.columnNames());
    if (plan.source.report)
        m_options->showDetected(*plan.source.report);

    QStringList warnings = conflicts + plan.notes;
    if (!plan.repeated.isEmpty())
        warnings.prepend(
            phrase("Already appended: %1 has rows from %2.", plan.target->name, plan.repeated.join(", ")));
    if (std::ranges::none_of(plan.matches,
                             [](const ColumnMatch& match) { return match.source >= 0 && match.target >= 0; }))
        warnings.prepend(phrase("The source has none of the columns of %1.", plan.target->name));
    message().say(warnings.join(u'\n'));
    setSummary(conflicts.isEmpty() ? summaryOf(plan) : QString());
    setReady(conflicts.isEmpty());
}

void AppendDialog::append()
{
    m_checking.cancel();
    const auto plan = [wanted = action(),
                       files = isFromFiles() ? m_files : QStringList()](const CatalogState& state) {
        if (files.isEmpty())
            return std::vector{wanted};
        const Location place = Location::of(files, state);
        return place.before({locate(wanted, place)});
    };
    submit(m_session, Request{phrase("Appending to %1", m_target->name), plan, Jobs::AtOnce},
           m_session.showing());
}

} // namespace casement::ui
