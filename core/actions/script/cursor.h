#pragma once

#include "core/base/result.h"

#include <QVariantMap>

#include <functional>

namespace casement {

/// Reads the words, texts and braced values of a script, passing over blanks and /* comments */.
class ScriptCursor {
public:
    explicit ScriptCursor(QString text) : m_text(std::move(text)) {}

    bool atEnd();
    int line();
    bool take(QChar mark);
    bool sees(QChar mark);
    /// Empty if no word is next.
    QString takeWord();
    /// Takes "name=" if that is next, and returns the name.
    QString takeName();
    /// Takes the word, in any letter case, if it is next.
    bool takeKeyword(QStringView word);
    /// Takes words or quoted names up to the next name= or mark.
    Result<QStringList> takeNames();
    /// Takes everything up to and with the next semicolon, quoted or not.
    void skipComment();
    /// The rest of the statement as written, without its semicolon.
    Result<QString> takeRest();

    /// A text, a word, or a list or map in braces or brackets. Numbers stay text.
    Result<QVariant> takeValue();
    /// A word or a quoted text.
    Result<QString> takeText();
    /// The text between ( and its ), as written.
    Result<QString> takeBracketed();
    /// Called after each name=. It tells whether it has taken the value itself.
    using ValueReader = std::function<Result<bool>(const QString& name)>;
    /// Pairs up to the semicolon. A lone word is a flag that is on.
    Result<QVariantMap> takeArguments(const ValueReader& special = {});

    Status expected(const QString& what);

private:
    /// For a message, which must not repeat a secret.
    QString harmless(const QString& part) const;
    void skipBlanks();
    Result<QString> takeQuoted();
    Result<QString> takeUntil(QChar closer);
    Result<QVariant> takeItems(QChar closer);

    QString m_text;
    qsizetype m_at = 0;
    int m_depth = 0;
    qsizetype m_countedTo = 0;
    int m_line = 1;
};

} // namespace casement
