#include "core/expr/lexer.h"

#include "core/table/literal.h"

#include <QRegularExpression>

namespace casement::expr {
namespace {

using Kind = Token::Kind;

bool isNamePart(QChar c)
{
    return c.isLetterOrNumber() || c.isMark() || c == u'_';
}

class Lexer {
public:
    explicit Lexer(const QString& text) : m_text(text) {}

    Token next()
    {
        skipBlanks();
        const qsizetype begin = m_at;
        Token token = read();
        token.span = {begin, m_at};
        return token;
    }

private:
    QChar peek(qsizetype ahead = 0) const
    {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar();
    }
    bool digitAt(qsizetype ahead) const { return isDigit(peek(ahead).toLatin1()); }

    void skipBlanks()
    {
        while (peek().isSpace() || (peek() == u'/' && peek(1) == u'*')) {
            const qsizetype close = peek() == u'/' ? m_text.indexOf("*/", m_at + 2) : m_at - 1;
            if (close < 0 && peek() == u'/')
                return;
            m_at = close + 2;
        }
    }

    Token read()
    {
        if (m_at == m_text.size())
            return {};
        if (peek() == u'\'' || peek() == u'"')
            return readQuoted();
        if (digitAt(0) || (peek() == u'.' && digitAt(1)))
            return readNumber();
        if (peek() == u'.')
            return readMissing();
        if (isNamePart(peek()))
            return {Kind::Word, {}, readWord()};
        return readSymbol();
    }

    QString readWord()
    {
        const qsizetype begin = m_at;
        while (isNamePart(peek()))
            ++m_at;
        return m_text.mid(begin, m_at - begin);
    }

    Token readNumber()
    {
        const qsizetype begin = m_at;
        const auto skipDigits = [&] {
            while (digitAt(0))
                ++m_at;
        };
        skipDigits();
        m_at += peek() == u'.' ? 1 : 0;
        skipDigits();
        if (peek().toLower() == u'e' && (digitAt(1) || ((peek(1) == u'+' || peek(1) == u'-') && digitAt(2))))
            m_at += 2;
        skipDigits();
        const QString digits = m_text.mid(begin, m_at - begin);
        if (!readWord().isEmpty())
            return {Kind::Fault,
                    {},
                    phrase("A name that starts with a digit is written in quotes, as in '2nd'n.")};

        bool ok = false;
        if (const int64_t integer = digits.toLongLong(&ok); ok)
            return {Kind::Constant, {}, {}, {ColumnType::Int64, Number::ofInteger(integer)}};
        const double real = digits.toDouble(&ok);
        if (!ok)
            return {Kind::Fault, {}, phrase("%1 is beyond the range of numbers.", excerpt(digits))};
        return {Kind::Constant, {}, {}, {ColumnType::Double, Number::ofReal(real)}};
    }

    Token readMissing()
    {
        const MissingCode code = isNamePart(peek(2)) ? plainMissing : missingCodeFor(peek(1).toLatin1());
        m_at += code == plainMissing ? 1 : 2;
        return {
            Kind::Constant, {}, {}, {code == plainMissing ? ColumnType::Int64 : ColumnType::Double, {code}}};
    }

    Token readQuoted()
    {
        const QChar quote = peek();
        QString text;
        do {
            const qsizetype close = m_text.indexOf(quote, m_at + 1);
            if (close < 0) {
                m_at = m_text.size();
                return {Kind::Fault, {}, phrase("The quote is not closed.")};
            }
            text += m_text.mid(m_at + 1, close - m_at);
            m_at = close + 1;
        } while (peek() == quote);
        text.chop(1);

        const qsizetype afterQuote = m_at;
        const QString suffix = readWord().toLower();
        if (suffix == u'n')
            return {Kind::QuotedName, {}, text};
        if (suffix == u'x')
            return hexConstant(text);
        static const QMap<QString, ColumnType> types{
            {"d", ColumnType::Date}, {"t", ColumnType::Time}, {"dt", ColumnType::DateTime}};
        if (!types.contains(suffix)) {
            m_at = afterQuote;
            return {Kind::Constant, {}, {}, {ColumnType::Varchar, {}, text.toStdString()}};
        }
        const Result<Constant> constant = temporalConstant(text.toStdString(), types[suffix]);
        return constant.ok() ? Token{Kind::Constant, {}, {}, *constant}
                             : Token{Kind::Fault, {}, messageOf(constant.status())};
    }

    static Token hexConstant(const QString& digits)
    {
        const QByteArray bytes = QByteArray::fromHex(digits.toLatin1());
        if (bytes.toHex() != digits.toLower().remove(u',').toLatin1() || !bytes.isValidUtf8())
            return {Kind::Fault, {}, phrase("Hex text takes pairs of hex digits that spell UTF-8.")};
        return {Kind::Constant, {}, {}, {ColumnType::Varchar, {}, bytes.toStdString()}};
    }

    Token readSymbol()
    {
        static const QMap<QString, QString> spellings{
            {"**", "**"}, {"||", "||"}, {"!!", "||"}, {"¦¦", "||"}, {"<=", "<="}, {"=<", "<="}, {">=", ">="},
            {"=>", ">="}, {"<>", "<>"}, {"><", "><"}, {"=*", "=*"}, {"==", "="},  {"^=", "^="}, {"~=", "^="},
            {"¬=", "^="}, {"!=", "^="}, {"~", "^"},   {"¬", "^"},   {"!", "|"},   {"¦", "|"}};
        const QString symbol = m_text.mid(m_at, spellings.contains(m_text.mid(m_at, 2)) ? 2 : 1);
        m_at += symbol.size();
        return {Kind::Symbol, {}, spellings.value(symbol, symbol)};
    }

    const QString& m_text;
    qsizetype m_at = 0;
};

} // namespace

std::vector<Token> tokenize(const QString& text)
{
    Lexer lexer(text);
    std::vector<Token> tokens{lexer.next()};
    while (tokens.back().kind != Kind::End)
        tokens.push_back(lexer.next());
    return tokens;
}

Result<Constant> temporalConstant(std::string_view text, ColumnType type)
{
    const std::optional<Literal> literal = parseAs(type, text, {});
    if (literal && !literal->dependsOnNotation)
        return Constant{type, sasNumber(literal->integer, type)};
    const char* const example = type == ColumnType::Date   ? "2024-01-31"
                                : type == ColumnType::Time ? "09:30:00"
                                                           : "2024-01-31 09:30:00";
    return refuse("\"%1\" is not clearly a %2. Write it like %3.", excerpt(toQString(text)), typeName(type),
                  example);
}

} // namespace casement::expr
