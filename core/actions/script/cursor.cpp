#include "core/actions/script/cursor.h"

#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/source/remote/datasource.h"

namespace casement {
namespace {

const QString openers = "{([";
const QString closers = "})]";
const QString quotes = "\"'";

Status add(QVariantMap& pairs, const QString& name, const QVariant& value)
{
    if (pairs.contains(name))
        return refuse("%1 is given twice.", name);
    pairs.insert(name, value);
    return Status::OK();
}

} // namespace

void ScriptCursor::skipBlanks()
{
    while (m_at < m_text.size()) {
        if (m_text[m_at].isSpace() || m_text[m_at] == QChar::ByteOrderMark) {
            ++m_at;
        } else if (QStringView(m_text).mid(m_at).startsWith(u"/*")) {
            const qsizetype end = m_text.indexOf("*/", m_at + 2);
            m_at = end < 0 ? m_text.size() : end + 2;
        } else {
            break;
        }
    }
}

bool ScriptCursor::atEnd()
{
    skipBlanks();
    return m_at == m_text.size();
}

int ScriptCursor::line()
{
    skipBlanks();
    m_line += static_cast<int>(QStringView(m_text).mid(m_countedTo, m_at - m_countedTo).count(u'\n'));
    m_countedTo = m_at;
    return m_line;
}

bool ScriptCursor::sees(QChar mark)
{
    return !atEnd() && m_text[m_at] == mark;
}

bool ScriptCursor::take(QChar mark)
{
    const bool found = sees(mark);
    m_at += found ? 1 : 0;
    return found;
}

QString ScriptCursor::takeWord()
{
    static const QString marks = openers + closers + quotes + "=,;/";
    skipBlanks();
    const qsizetype start = m_at;
    while (m_at < m_text.size() && !m_text[m_at].isSpace() && !marks.contains(m_text[m_at]))
        ++m_at;
    return m_text.mid(start, m_at - start);
}

QString ScriptCursor::takeName()
{
    const qsizetype start = m_at;
    QString name = takeText().ValueOr(QString());
    if (!name.isEmpty() && take(u'='))
        return name;
    m_at = start;
    return {};
}

bool ScriptCursor::takeKeyword(QStringView word)
{
    const qsizetype start = m_at;
    if (sameName(takeWord(), word))
        return true;
    m_at = start;
    return false;
}

Result<QStringList> ScriptCursor::takeNames()
{
    QStringList names;
    while (!atEnd() && !sees(u';') && !sees(u')')) {
        const qsizetype start = m_at;
        ARROW_ASSIGN_OR_RAISE(const QString name, takeText());
        if (sees(u'=')) {
            m_at = start;
            break;
        }
        names.append(name);
    }
    return names;
}

void ScriptCursor::skipComment()
{
    const qsizetype end = m_text.indexOf(u';', m_at);
    m_at = end < 0 ? m_text.size() : end + 1;
}

Result<QString> ScriptCursor::takeText()
{
    if (!atEnd() && quotes.contains(m_text[m_at]))
        return takeQuoted();
    const QString word = takeWord();
    if (word.isEmpty())
        return expected(phrase("a value"));
    // lib.'my table'n
    if (word.endsWith(u'.') && m_at < m_text.size() && quotes.contains(m_text[m_at]))
        return takeQuoted().Map([&](const QString& name) { return QString(word + name); });
    return word;
}

Result<QString> ScriptCursor::takeQuoted()
{
    const QChar quote = m_text[m_at];
    QString text;
    qsizetype at = m_at;
    do {
        const qsizetype close = m_text.indexOf(quote, at + 1);
        if (close < 0)
            return refuse("A quote is not closed.");
        text += m_text.mid(at + 1, close - at);
        at = close + 1;
    } while (at < m_text.size() && m_text[at] == quote);
    text.chop(1);
    m_at = at;

    const QString ahead = m_text.mid(m_at, 2).toLower().leftJustified(2);
    if ((ahead[0] != u'x' && ahead[0] != u'n') || ahead[1].isLetterOrNumber())
        return text;
    ++m_at;
    return ahead[0] == u'x' ? QString::fromUtf8(QByteArray::fromHex(text.toLatin1())) : text;
}

Result<QVariant> ScriptCursor::takeValue()
{
    const qsizetype kind = atEnd() ? -1 : openers.indexOf(m_text[m_at]);
    if (kind < 0)
        return takeText().Map([](const QString& text) { return QVariant(text); });
    if (m_depth == limits::nesting)
        return refuse("Braces are nested deeper than the limit of %1.", limits::nesting);
    ++m_at;
    ++m_depth;
    Result<QVariant> items = takeItems(closers[kind]);
    --m_depth;
    return items;
}

Result<QVariant> ScriptCursor::takeItems(QChar closer)
{
    QVariantList items;
    QVariantMap pairs;
    while (!take(closer)) {
        if (take(u','))
            continue;
        if (atEnd() || sees(u';'))
            return expected(closer);
        const QString name = takeName();
        ARROW_ASSIGN_OR_RAISE(const QVariant value, takeValue());
        if (name.isEmpty())
            items.append(value);
        else
            ARROW_RETURN_NOT_OK(add(pairs, name, value));
    }
    if (!items.isEmpty() && !pairs.isEmpty())
        return refuse("\"%1\" needs a name, like the values beside it.", harmless(items.front().toString()));
    return pairs.isEmpty() ? QVariant(items) : QVariant(pairs);
}

Result<QString> ScriptCursor::takeBracketed()
{
    return take(u'(') ? takeUntil(u')') : expected("(");
}

Result<QString> ScriptCursor::takeRest()
{
    return takeUntil(u';');
}

Result<QString> ScriptCursor::takeUntil(QChar closer)
{
    const qsizetype start = m_at;
    for (int depth = 0; depth > 0 || !take(closer);) {
        if (atEnd())
            return closer == u';' ? Result<QString>(m_text.mid(start)) : expected(closer);
        if (quotes.contains(m_text[m_at])) {
            ARROW_RETURN_NOT_OK(takeQuoted());
            continue;
        }
        const QChar next = m_text[m_at++];
        if (closer == u')')
            depth += next == u'(' ? 1 : next == u')' ? -1 : 0;
    }
    return m_text.mid(start, m_at - start - 1);
}

Result<QVariantMap> ScriptCursor::takeArguments(const ValueReader& special)
{
    QVariantMap arguments;
    while (!atEnd() && !take(u';')) {
        if (take(u','))
            continue;
        const QString name = takeWord();
        if (name.isEmpty())
            return expected(phrase("name=value or ;"));
        const bool hasValue = take(u'=');
        ARROW_ASSIGN_OR_RAISE(const bool taken, hasValue&& special ? special(name) : false);
        if (taken)
            continue;
        ARROW_ASSIGN_OR_RAISE(const QVariant value, hasValue ? takeValue() : QVariant(true));
        ARROW_RETURN_NOT_OK(add(arguments, name, value));
    }
    return arguments;
}

Status ScriptCursor::expected(const QString& what)
{
    if (atEnd())
        return refuse("Expected %1, but the script ends.", what);
    return refuse("Expected %1 at: %2", what, harmless(m_text.mid(m_at, 30).section(u'\n', 0, 0)));
}

QString ScriptCursor::harmless(const QString& part) const
{
    const QString around = m_text.mid(std::max<qsizetype>(0, m_at - 300), 330);
    for (const Parameter& field : DataSource::fields()) {
        for (const QString& name : field.secret ? field.aliases + QStringList{field.name} : QStringList()) {
            if (around.contains(name, Qt::CaseInsensitive))
                return phrase("(not shown, as it is near %1)", name);
        }
    }
    return excerpt(part);
}

} // namespace casement
