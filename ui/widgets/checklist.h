#pragma once

#include <QWidget>

class QLineEdit;
class QListView;
class QSortFilterProxyModel;

namespace casement::ui {

struct CheckItem {
    QString text;
    /// Shown after the text.
    QString detail;
    bool checked = false;
};

class CheckModel;

/// Tick boxes with a search, and All and None for those that it finds.
class CheckList : public QWidget {
    Q_OBJECT

public:
    explicit CheckList(const QString& name);

    void setItems(std::vector<CheckItem> items);
    void setItems(const QStringList& texts, const QStringList& checked);
    const std::vector<CheckItem>& items() const;
    QStringList checkedTexts() const;

Q_SIGNALS:
    void changed();

private:
    void checkFound(bool checked);

    CheckModel* m_model;
    QSortFilterProxyModel* m_found;
};

} // namespace casement::ui
