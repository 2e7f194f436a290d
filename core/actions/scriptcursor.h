#pragma once

#include "core/base/result.h"

#include <QVariantMap>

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
    /// Takes everything up to and with the next semicolon, quoted or not.
    void skipStatement();

    /// A text, a word, or a list or map in braces or brackets. Numbers stay text.
    Result<QVariant> takeValue();
    /// A word or a quoted text.
    Result<QString> takeText();
    /// The text between ( and its ), as written.
    Result<QString> takeBracketed();
    /// Pairs up to the semicolon. A lone word is a flag that is on.
    Result<QVariantMap> takeArguments();

    Status expected(const QString& what);

private:
    void skipBlanks();
    Result<QString> takeQuoted();
    Result<QVariant> takeItems(QChar closer);

    QString m_text;
    qsizetype m_at = 0;
    int m_depth = 0;
    qsizetype m_countedTo = 0;
    int m_line = 1;
};

} // namespace casement
