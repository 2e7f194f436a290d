#include "ui/load/optionsform.h"

#include "core/import/options.h"
#include "ui/theme/icons.h"

#include <QGridLayout>

namespace casement::ui {
namespace {

using Kind = Parameter::Kind;

const QList<std::pair<const char*, const char*>> commonOptions{
    {"delimiter", "Delimiter"},      {"quote", "Quote"},
    {"encoding", "Encoding"},        {"getNames", "Header row"},
    {"skipRows", "Lines above it"},  {"locale", "Numbers as in"},
    {"dateOrder", "Date order"},     {"missingValues", "Also missing"},
    {"showFile", "File name column"}};

const QList<std::pair<const char*, const char*>> rareOptions{{"escape", "Escape"},
                                                             {"comment", "Comment mark"},
                                                             {"mergeDelimiters", "Merge delimiters"},
                                                             {"headerRows", "Header rows"},
                                                             {"maxRows", "Most rows"},
                                                             {"maxErrs", "Most problems"},
                                                             {"guessingRows", "Preview rows"},
                                                             {"fileType", "File type"},
                                                             {"archiveType", "Container"},
                                                             {"allText", "All as text"},
                                                             {"stripBlanks", "Strip blanks"},
                                                             {"skipFooter", "Set footer aside"},
                                                             {"addRowId", "Row number column"},
                                                             {"showPath", "Path column"},
                                                             {"showFullPath", "Full path column"},
                                                             {"recurse", "Enter subfolders"}};

const QMap<QString, QStringList> suggestions{
    {"delimiter", {"comma", "semicolon", "tab", "pipe", "space"}},
    {"quote", {"\"", "'", "none"}},
    {"escape", {"\\", "none"}},
    {"comment", {"#", "none"}},
    {"encoding",
     {"UTF-8", "UTF-16LE", "windows-1252", "windows-1250", "windows-1251", "ISO-8859-15", "Shift_JIS",
      "GB18030", "Big5", "EUC-KR"}},
    {"locale", {"en_US", "de_DE"}}};

QString spoken(const QVariant& value)
{
    static const QMap<QString, QString> names{{",", "comma"}, {";", "semicolon"}, {"\t", "tab"},
                                              {"|", "pipe"},  {" ", "space"},     {"", "none"}};
    if (value.typeId() == QMetaType::Bool)
        return value.toBool() ? "yes" : "no";
    const QString text = value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Int
                             ? value.toString()
                             : value.toStringList().join(", ");
    return value.isValid() ? names.value(text, text) : QString();
}

} // namespace

OptionsForm::OptionsForm(FormDialog& dialog, const QVariantMap& given, Folding folding)
    : m_dialog(dialog), m_options(given)
{
    QWidget* folded = fieldsFor(folding == AllFolded ? commonOptions + rareOptions : rareOptions);
    QToolButton* more =
        flatButton(folding == AllFolded ? phrase("Import options") : phrase("More options"), [] {});
    more->setCheckable(true);
    const auto unfold = [=](bool open) {
        folded->setVisible(open);
        more->setIcon(icon(open ? "up" : "down"));
    };
    connect(more, &QToolButton::toggled, this, unfold);
    QToolButton* reset = flatButton(phrase("Reset options"), [this] {
        for (const QString& name : m_options.keys()) {
            if (name != "members")
                set(name, {});
        }
    });
    setLayout(stack({fieldsFor(folding == AllFolded ? decltype(commonOptions)() : commonOptions),
                     row({more, reset, 1}), folded},
                    0, 4));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    unfold(false);
}

QWidget* OptionsForm::fieldsFor(const QList<std::pair<const char*, const char*>>& options)
{
    constexpr int across = 3;
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    for (int index = 0; index < options.size(); ++index) {
        const Parameter& parameter = *findParameter(ImportOptions::parameters(), options[index].first);
        const QString label = phrase(options[index].second);
        QWidget* field = named(makeField(parameter, label), label);
        field->setToolTip(plainTip(parameter.name + ": " + phrase(parameter.help)));
        m_fields.insert(parameter.name, field);
        showOption(parameter.name);
        const int column = index % across * 2;
        if (!qobject_cast<QCheckBox*>(field))
            grid->addWidget(plainLabel(label), index / across, column, Qt::AlignRight);
        grid->addWidget(field, index / across, column + 1);
        grid->setColumnStretch(column + 1, 1);
        grid->setColumnMinimumWidth(column, fontMetrics().height() * 7);
    }
    return panel(grid);
}

QWidget* OptionsForm::makeField(const Parameter& parameter, const QString& label)
{
    const auto take = [this, &parameter](const QVariant& value) {
        if (value.isValid() && value != parameter.byDefault)
            m_options[parameter.name] = value;
        else
            m_options.remove(parameter.name);
        m_dialog.changed();
    };
    if (parameter.kind == Kind::Flag && parameter.byDefault.isValid()) {
        auto* flag = new QCheckBox(label);
        connect(flag, &QCheckBox::toggled, this, take);
        return flag;
    }
    const auto takeText = [=, &parameter](const QString& text) {
        QStringList items = text.split(u',', Qt::SkipEmptyParts);
        std::ranges::transform(items, items.begin(), [](const QString& item) { return item.trimmed(); });
        take(text.isEmpty()                     ? QVariant()
             : parameter.kind == Kind::TextList ? QVariant(items)
                                                : QVariant(text));
    };
    QStringList choices = parameter.kind == Kind::Flag ? QStringList{"yes", "no"}
                                                       : suggestions.value(parameter.name, parameter.choices);
    choices.removeAll("auto");
    if (choices.isEmpty()) {
        auto* line = new QLineEdit;
        connect(line, &QLineEdit::textChanged, this, takeText);
        return line;
    }
    QComboBox* box = choiceBox(QStringList{QString()} + choices);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    connect(box, &QComboBox::editTextChanged, this, takeText);
    return box;
}

void OptionsForm::showOption(const QString& name)
{
    QWidget* field = m_fields.value(name);
    const QSignalBlocker blocker(field);
    const QVariant value = m_options.value(name);
    if (auto* flag = qobject_cast<QCheckBox*>(field))
        flag->setChecked(
            (value.isValid() ? value : findParameter(ImportOptions::parameters(), name)->byDefault).toBool());
    else if (auto* box = qobject_cast<QComboBox*>(field))
        box->setEditText(spoken(value));
    else if (auto* line = qobject_cast<QLineEdit*>(field))
        line->setText(spoken(value));
}

void OptionsForm::set(const QString& name, const QVariant& value)
{
    if (value.isValid())
        m_options[name] = value;
    else
        m_options.remove(name);
    showOption(name);
    m_dialog.changed();
}

void OptionsForm::showDetected(const QVariantMap& inEffect)
{
    for (const auto& [name, field] : m_fields.asKeyValueRange()) {
        auto* line = qobject_cast<QLineEdit*>(field);
        if (const auto* box = qobject_cast<QComboBox*>(field))
            line = box->lineEdit();
        if (line && !m_options.contains(name))
            line->setPlaceholderText(
                inEffect.contains(name)
                    ? phrase("%1 (detected)", spoken(inEffect[name]))
                    : spoken(findParameter(ImportOptions::parameters(), name)->byDefault));
    }
}

} // namespace casement::ui
