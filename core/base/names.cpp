#include "core/base/names.h"

#include "core/base/phrase.h"

#include <QHash>
#include <QSet>
#include <QUuid>

#include <numeric>

namespace casement {
namespace {

qsizetype editDistance(const QString& a, const QString& b)
{
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            const qsizetype replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, replaced}));
        }
    }
    return row.back();
}

} // namespace

QString suggestion(const QString& name, const QStringList& candidates)
{
    constexpr qsizetype comparedLength = 64;
    const QString wanted = nameKey(name.left(comparedLength));
    QString nearest;
    qsizetype least = std::max<qsizetype>(2, wanted.size() / 2) + 1;
    for (const QString& candidate : candidates) {
        const QString key = nameKey(candidate.left(comparedLength));
        const bool abbreviates = wanted.size() > 2 && key.startsWith(wanted);
        const qsizetype distance = abbreviates ? 1 : editDistance(wanted, key);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : u' ' + phrase("Did you mean %1?", nearest);
}

QStringList uniqueNames(QStringList names)
{
    QSet<QString> taken;
    for (const QString& name : names)
        taken.insert(nameKey(name));

    QHash<QString, int> lastEnding;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const bool made = names[i].isEmpty();
        const QString stem = made ? "Var" + QString::number(i + 1) : names[i];
        int& ending = lastEnding[nameKey(stem)];
        if (ending == 0 && !made) {
            ending = 1;
            continue;
        }
        names[i] = stem;
        for (int next = std::max(ending, 1) + 1; taken.contains(nameKey(names[i])); ++next) {
            names[i] = stem + u'_' + QString::number(next);
            ending = made ? ending : next;
        }
        taken.insert(nameKey(names[i]));
    }
    return names;
}

QString newId()
{
    return QUuid::createUuid().toString(QUuid::Id128);
}

} // namespace casement
