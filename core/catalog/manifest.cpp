#include "core/catalog/manifest.h"

#include <QJsonArray>

namespace casement {
namespace {

/// In the order of ColumnType.
const QStringList storedTypes{"int64",    "double",  "date",    "time",
                              "datetime", "instant", "varchar", "varbinary"};

QString timeText(const QDateTime& time)
{
    return time.toUTC().toString(Qt::ISODateWithMs);
}

QDateTime timeFrom(const QJsonValue& value)
{
    return QDateTime::fromString(value.toString(), Qt::ISODateWithMs).toLocalTime();
}

QStringList textsFrom(const QJsonValue& value)
{
    return value.toVariant().toStringList();
}

} // namespace

QJsonObject toJson(const TableSource& source)
{
    return {{"caslib", source.caslib},
            {"paths", QJsonArray::fromStringList(source.paths)},
            {"files", QJsonArray::fromStringList(source.files)},
            {"importOptions", QJsonObject::fromVariantMap(source.importOptions)},
            {"where", source.where},
            {"vars", QJsonArray::fromStringList(source.vars)},
            {"modified", timeText(source.modified)},
            {"inPlace", source.inPlace}};
}

TableSource sourceFrom(const QJsonObject& object)
{
    return {object["caslib"].toString(),  textsFrom(object["paths"]),
            textsFrom(object["files"]),   object["importOptions"].toObject().toVariantMap(),
            object["where"].toString(),   textsFrom(object["vars"]),
            timeFrom(object["modified"]), object["inPlace"].toBool()};
}

Result<Manifest> Manifest::from(const QJsonObject& object)
{
    Manifest manifest{{.revision = object["revision"].toString(),
                       .caslib = object["caslib"].toString(),
                       .name = object["name"].toString(),
                       .label = object["label"].toString(),
                       .promoted = true,
                       .created = timeFrom(object["created"]),
                       .modified = timeFrom(object["modified"]),
                       .source = sourceFrom(object["source"].toObject()),
                       .notation = object["notation"].toObject().toVariantMap()}};
    for (const auto& [fingerprint, name] : object["deliveries"].toObject().toVariantMap().asKeyValueRange())
        manifest.entry.deliveries.insert(fingerprint, name.toString());
    for (const QJsonValue column : object["columns"].toArray()) {
        const qsizetype type = storedTypes.indexOf(column["type"].toString());
        if (type < 0)
            return refuse("The type of column %1 is not known.", column["name"].toString());
        manifest.columns.push_back({column["name"].toString(), static_cast<ColumnType>(type),
                                    column["label"].toString(), column["format"].toString(),
                                    column["valueLabels"].toObject().toVariantMap(),
                                    QByteArray::fromBase64(column["originalType"].toString().toLatin1())});
    }
    for (const QJsonValue stored : object["segments"].toArray()) {
        Segment& segment = manifest.segments.emplace_back(QFileInfo(stored["file"].toString()).fileName(),
                                                          stored["bytes"].toInteger());
        for (const QJsonValue field : stored["fields"].toArray())
            segment.fields.push_back(field.toInt());
        if (stored["checksum"].isDouble())
            segment.checksum = static_cast<uint32_t>(stored["checksum"].toInteger());
        segment.written = stored["written"].toInteger();
    }
    if (manifest.columns.empty() || manifest.entry.caslib.isEmpty() || !object["segments"].isArray())
        return refuse("It is damaged.");
    return manifest;
}

QJsonObject Manifest::toJson() const
{
    QJsonArray columnList;
    for (const Column& column : columns)
        columnList.append(QJsonObject{{"name", column.name},
                                      {"type", storedTypes[static_cast<int>(column.type)]},
                                      {"label", column.label},
                                      {"format", column.format},
                                      {"valueLabels", QJsonObject::fromVariantMap(column.valueLabels)},
                                      {"originalType", QString(column.originalType.toBase64())}});
    QJsonArray segmentList;
    for (const Segment& segment : segments) {
        QJsonArray fields;
        std::ranges::copy(segment.fields, std::back_inserter(fields));
        segmentList.append(
            QJsonObject{{"file", segment.file},
                        {"bytes", qint64{segment.bytes}},
                        {"fields", fields},
                        {"checksum", segment.checksum ? QJsonValue(qint64{*segment.checksum}) : QJsonValue()},
                        {"written", qint64{segment.written}}});
    }
    QJsonObject deliveries;
    for (const auto& [fingerprint, name] : entry.deliveries.asKeyValueRange())
        deliveries[fingerprint] = name;
    return {{"revision", entry.revision},
            {"caslib", entry.caslib},
            {"name", entry.name},
            {"label", entry.label},
            {"created", timeText(entry.created)},
            {"modified", timeText(entry.modified)},
            {"source", casement::toJson(entry.source)},
            {"deliveries", deliveries},
            {"notation", QJsonObject::fromVariantMap(entry.notation)},
            {"columns", columnList},
            {"segments", segmentList}};
}

} // namespace casement
