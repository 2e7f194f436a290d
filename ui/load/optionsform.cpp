#include "ui/load/optionsform.h"

#include "core/import/options.h"
#include "ui/theme/icons.h"

#include <QGridLayout>

namespace casement::ui {
namespace {

using Kind = Parameter::Kind;

const QList<std::pair<const char*, const char*>> commonOptions{{"fileType", "File type"},
                                                               {"sheet", "Sheet"},
                                                               {"range", "Cells"},
                                                               {"formatCatalog", "Label catalog"},
                                                               {"fileExtList", "Suffixes"},
                                                               {"contents", "Load the contents"},
                                                               {"delimiter", "Delimiter"},
                                                               {"quote", "Quote"},
                                                               {"encoding", "Encoding"},
                                                               {"getNames", "Header row"},
                                                               {"skipRows", "Lines above it"},
                                                               {"locale", "Numbers as in"},
                                                               {"dateOrder", "Date order"},
                                                               {"showFile", "File name column"}};

const QList<std::pair<const char*, const char*>> rareOptions{
    {"missingValues", "Also missing"},    {"escape", "Escape"},
    {"comment", "Comment mark"},          {"mergeDelimiters", "Merge delimiters"},
    {"headerRows", "Header rows"},        {"maxRows", "Most rows"},
    {"maxErrs", "Most problems"},         {"guessingRows", "Preview rows"},
    {"archiveType", "Container"},         {"allText", "All as text"},
    {"stripBlanks", "Strip blanks"},      {"skipFooter", "Set footer aside"},
    {"addRowId", "Row number column"},    {"showPath", "Path column"},
    {"showFullPath", "Full path column"}, {"recurse", "Enter subfolders"}};

QStringList delimiterNames()
{
    QStringList names;
    for (const auto& [name, delimiter] : namedDelimiters())
        names.append(name);
    return names;
}

const QMap<QString, QStringList> suggestions{
    {"delimiter", delimiterNames()},
    {"quote", {"\"", "'", "none"}},
    {"escape", {"\\", "none"}},
    {"comment", {"#", "none"}},
    {"encoding",
     {"UTF-8", "UTF-16LE", "windows-1252", "windows-1250", "windows-1251", "ISO-8859-15", "Shift_JIS",
      "GB18030", "Big5", "EUC-KR"}},
    {"locale", {"en_US", "de_DE"}},
    {"sheet", {QString()}}};

bool applies(const QString& option, const QString& fileType)
{
    const bool isText = fileType == "csv" || fileType == "delimited";
    const bool isWorkbook = fileType.startsWith("xls");
    const bool isSas = fileType == "basesas" || fileType == "xpt";
    const auto isAmong = [&](const QStringList& names) { return names.contains(option); };
    if (isAmong({"delimiter", "quote", "escape", "mergeDelimiters"}))
        return isText;
    if (isAmong({"getNames", "skipRows", "headerRows", "locale", "dateOrder", "missingValues", "comment",
                 "stripBlanks", "skipFooter"}))
        return isText || isWorkbook;
    if (isAmong({"sheet", "range"}))
        return isWorkbook;
    if (isAmong({"contents", "fileExtList", "showFile", "showPath", "showFullPath"}))
        return mediaTypeNames().contains(fileType) != option.startsWith("show");
    if (option == "encoding")
        return isText || isSas || fileType == "dta" || fileType == "spss";
    return option != "formatCatalog" || isSas;
}

QString spoken(const QVariant& value)
{
    if (value.typeId() == QMetaType::Bool)
        return value.toBool() ? "yes" : "no";
    const QString text = value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Int
                             ? value.toString()
                             : value.toStringList().join(", ");
    for (const auto& [name, delimiter] : namedDelimiters()) {
        if (text == delimiter)
            return name;
    }
    return value.isValid() && text.isEmpty() ? "none" : text;
}

} // namespace

OptionsForm::OptionsForm(FormDialog& dialog, QVariantMap given, Folding folding)
    : m_dialog(dialog), m_options(std::move(given))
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
    arrange("csv");
}

QWidget* OptionsForm::fieldsFor(const QList<std::pair<const char*, const char*>>& options)
{
    auto& [grid, names] = m_groups.emplace_back(new QGridLayout, QStringList());
    grid->setContentsMargins({});
    QWidget* group = panel(grid);
    for (const auto& [name, text] : options) {
        const Parameter& parameter = *findParameter(ImportOptions::parameters(), name);
        QWidget* field = named(makeField(parameter, phrase(text)), phrase(text));
        field->setToolTip(plainTip(parameter.name + ": " + phrase(parameter.help)));
        QLabel* label = plainLabel(qobject_cast<QCheckBox*>(field) ? QString() : phrase(text));
        field->setParent(group);
        label->setParent(group);
        m_fields.insert(name, field);
        m_labels.insert(name, label);
        names.append(name);
        showOption(name);
    }
    return group;
}

void OptionsForm::omit(const QString& name)
{
    m_labels[name]->hide();
    m_fields[name]->hide();
    for (auto& [grid, names] : m_groups)
        names.removeOne(name);
}

void OptionsForm::arrange(const QString& fileType)
{
    constexpr int across = 3;
    for (const auto& [grid, names] : m_groups) {
        int place = 0;
        for (const QString& name : names) {
            const bool shown = m_options.contains(name) || applies(name, fileType);
            m_labels[name]->setVisible(shown);
            m_fields[name]->setVisible(shown);
            if (!shown)
                continue;
            const int column = place % across * 2;
            grid->addWidget(m_labels[name], place / across, column, Qt::AlignRight);
            grid->addWidget(m_fields[name], place++ / across, column + 1);
            grid->setColumnStretch(column + 1, 1);
            grid->setColumnMinimumWidth(column, fontMetrics().height() * 7);
        }
    }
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

void OptionsForm::showDetected(const ImportReport& report)
{
    const QVariantMap& inEffect = report.options;
    arrange(inEffect["fileType"].toString());
    auto* sheets = static_cast<QComboBox*>(m_fields["sheet"]);
    if (const QSignalBlocker blocker(sheets);
        sheets->count() != report.sheets.size() + 1 || report.sheets.size() == 1) {
        sheets->clear();
        sheets->addItems(QStringList{QString()} + report.sheets);
        sheets->setEditText(m_options.value("sheet").toString());
    }
    for (const auto& [name, field] : m_fields.asKeyValueRange()) {
        auto* line = qobject_cast<QLineEdit*>(field);
        if (const auto* box = qobject_cast<QComboBox*>(field))
            line = box->lineEdit();
        if (line && !m_options.contains(name))
            line->setPlaceholderText(
                inEffect.contains(name)
                    ? name == "sheet" ? phrase("%1 (of %2)", inEffect[name].toString(), report.sheets.size())
                                      : phrase("%1 (detected)", spoken(inEffect[name]))
                    : spoken(findParameter(ImportOptions::parameters(), name)->byDefault));
    }
}

} // namespace casement::ui
