#include "ui/caslibs/caslibdialog.h"

#include "core/actions/table/caslibsettings.h"
#include "core/catalog/caslibsource.h"
#include "ui/caslibs/sourcefields.h"
#include "ui/files/filedialogs.h"
#include "ui/theme/icons.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

namespace casement::ui {
namespace {

QStringList titlesOfKinds()
{
    QStringList titles;
    for (const SourceKind& kind : sourceKinds())
        titles.append(phrase(kind.title));
    return titles;
}

QStringList fieldsOfAllKinds()
{
    QStringList fields;
    for (const SourceKind& kind : sourceKinds())
        fields += kind.fields;
    return fields;
}

class CaslibDialog : public FormDialog {
public:
    CaslibDialog(Session& session, const Caslib& caslib, QWidget* parent)
        : FormDialog(caslib.name.isEmpty() ? phrase("Add caslib") : phrase("Edit caslib"),
                     caslib.name.isEmpty() ? phrase("Add") : phrase("Change"), parent),
          m_session(session), m_wasLocal(caslib.isLocal()),
          m_kind(addChoice(phrase("Source"), titlesOfKinds(), phrase(caslib.source.kind().title))),
          m_folder(addText(phrase("Folder"),
                           caslib.source.kind().holds == SourceKind::Folder ? caslib.path : QString())),
          m_file(addText(phrase("File"), caslib.source.is("sqlite") ? caslib.path : QString())),
          m_fields(*this, fieldsOfAllKinds(), caslib.source), m_name(addText(phrase("Name"), caslib.name)),
          m_description(addText(phrase("Description"), caslib.description)),
          m_subdirs(addFlag(phrase("Include subfolders"), caslib.subdirs)),
          m_global(addFlag(phrase("Global: keep it for later sessions"), caslib.global)),
          m_active(caslib.name.isEmpty() ? addFlag(phrase("Make it the active caslib"), true) : nullptr),

          m_test(addButton(phrase("Test connection"), [this] { test(); }))
    {
        for (QLineEdit* path : {m_folder, m_file}) {
            QAction* browse = path->addAction(icon("open", Ink::Accent), QLineEdit::TrailingPosition);
            browse->setText(phrase("Choose…"));
            connect(browse, &QAction::triggered, this, &CaslibDialog::choose);
        }
        m_name->setEnabled(m_active);
        m_kind->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setMinimumWidth(640);
        connect(m_kind, &QComboBox::currentIndexChanged, this, &CaslibDialog::showKind);
        showKind();
        if (caslib.isLocal())
            m_folder->setFocus();
        onChange([this] { m_name->setPlaceholderText(proposedName()); });
        onAccept([this] { submit(m_session, action()); });
    }

protected:
    /// More fields must not push the buttons off the screen.
    void resizeEvent(QResizeEvent* event) override
    {
        FormDialog::resizeEvent(event);
        const QRect room = screen()->availableGeometry();
        if (const int beyond = frameGeometry().bottom() - room.bottom(); isVisible() && beyond > 0)
            move(x(), std::max(room.top(), y() - beyond));
    }

private:
    const SourceKind& kind() const { return sourceKinds()[m_kind->currentIndex()]; }
    bool isSqlite() const { return kind().name == "sqlite"; }

    void showKind()
    {
        const bool isFolder = kind().holds == SourceKind::Folder;
        form()->setRowVisible(m_folder, isFolder);
        form()->setRowVisible(m_file, isSqlite());
        form()->setRowVisible(m_subdirs, kind().holds != SourceKind::Tables);
        m_fields.showOnly(kind().fields);

        m_test->setVisible(m_kind->currentIndex() > 0);
        setSummary(secretsOf(kind()).isEmpty() ? QString() : phrase("Secrets are kept only until you quit."));
        m_testing.cancel();
        message().say(QString());

        layout()->activate();
        resize(width(), 0);
    }

    void choose()
    {
        if (isSqlite())
            askForFiles(this, [this](const QStringList& files) { m_file->setText(files.front()); });
        else
            askForFolder(this, [this](const QString& folder) { m_folder->setText(folder); });
    }

    QString proposedName() const
    {
        const QVariantMap values = m_fields.values();
        for (const char* field : {"bucket", "fileSystem", "schema", "database", "objectPath"}) {
            if (values.contains(field))
                return values[field].toString().trimmed();
        }
        return isSqlite()                           ? QFileInfo(m_file->text()).baseName()
               : kind().holds == SourceKind::Folder ? QDir::cleanPath(m_folder->text()).section(u'/', -1)
                                                    : kind().name;
    }

    Action action() const
    {
        Action action{m_active ? "table.addCaslib" : "table.alterCaslib",
                      {{"name", m_name->text().isEmpty() ? proposedName() : m_name->text().trimmed()},
                       {"description", m_description->text()},
                       {"subDirectories", m_subdirs->isChecked()},
                       {"session", !m_global->isChecked()}}};
        if (kind().holds == SourceKind::Folder || isSqlite())
            action.arguments["path"] = (isSqlite() ? m_file : m_folder)->text();
        if (m_kind->currentIndex() > 0 || !m_wasLocal) {
            QVariantMap source = m_fields.values();
            source["srcType"] = kind().name;
            action.arguments["dataSource"] = source;
        }
        if (m_active)
            action.arguments["activeOnAdd"] = m_active->isChecked();
        return action;
    }

    void test()
    {
        message().say(phrase("Connecting…"), Banner::News);
        const auto work = [catalog = m_session.catalog(),
                           wanted = action()](Progress& progress) -> Result<QString> {
            ARROW_ASSIGN_OR_RAISE(const Call call, prepare(wanted, *catalog, progress));
            Caslib caslib{call.arguments.text("name")};
            ARROW_RETURN_NOT_OK(actions::configure(caslib, call.arguments));
            return testConnection(caslib, progress);
        };
        m_testing.start({}, work, [this](const Result<QString>& found) {
            message().say(found.ValueOr(messageOf(found.status())),
                          found.ok() ? Banner::News : Banner::Problem);
        });
    }

    Session& m_session;
    bool m_wasLocal;
    QComboBox* m_kind;
    QLineEdit* m_folder;
    QLineEdit* m_file;
    SourceFields m_fields;
    QLineEdit* m_name;
    QLineEdit* m_description;
    QCheckBox* m_subdirs;
    QCheckBox* m_global;
    /// Null for a caslib that is there already.
    QCheckBox* m_active;

    QPushButton* m_test;
    Job m_testing;
};

} // namespace

void openCaslibDialog(Session& session, const std::optional<Caslib>& old, QWidget* parent)
{
    (new CaslibDialog(session, old.value_or(Caslib()), parent))->open();
}

} // namespace casement::ui
