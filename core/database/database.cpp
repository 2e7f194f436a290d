#include "core/database/database.h"

namespace casement::db {

DatabasePtr Database::of(const DataSource& source, const QString& file)
{
    return source.is("sqlite")     ? sqliteDatabase(file)
           : source.is("postgres") ? postgresDatabase(source)
                                   : trinoDatabase(source);
}

Status Database::read(Progress& progress, const std::function<Status(Connection&)>& work) const
{
    constexpr int attempts = 3;
    for (int attempt = 1;; ++attempt) {
        const Result<ConnectionPtr> connection = connect(Reading, progress);
        const Status status = connection.ok() ? work(**connection) : connection.status();
        if (!status.IsIOError() || attempt == attempts || retriesByItself())
            return status;
        ARROW_RETURN_NOT_OK(pause(std::chrono::milliseconds(300 * attempt), progress));
    }
}

Result<QStringList> Database::tableNames(Progress& progress) const
{
    QStringList names;
    ARROW_RETURN_NOT_OK(
        read(progress, [&](Connection& connection) { return tables(connection).Value(&names); }));
    return names;
}

QString Database::name(const QString& text) const
{
    return quoted(text, u'"');
}

QString quoted(const QString& text, QChar quote)
{
    return quote + QString(text).replace(quote, QString(2, quote)) + quote;
}

} // namespace casement::db
