#include "core/formats/arrow/nestedtext.h"

#include "core/table/value.h"

#include <QByteArray>

#include <arrow/array.h>
#include <arrow/scalar.h>
#include <simdutf.h>

#include <cmath>
#include <format>

namespace casement {
namespace {

void appendQuoted(std::string_view text, std::string& out)
{
    out += '"';
    for (const char c : text) {
        if (c == '"' || c == '\\')
            out += {'\\', c};
        else if (static_cast<unsigned char>(c) < ' ')
            out += std::format("\\u{:04x}", static_cast<int>(c));
        else
            out += c;
    }
    out += '"';
}

Status appendScalar(const arrow::Scalar& scalar, std::string& out);

Status appendList(const arrow::Array& items, bool asPairs, std::string& out)
{
    out += '[';
    for (int64_t item = 0; item < items.length(); ++item) {
        out += item > 0 ? ", " : "";
        if (!asPairs) {
            ARROW_RETURN_NOT_OK(appendJson(items, item, out));
            continue;
        }
        for (const int side : {0, 1}) {
            out += side == 0 ? "[" : ", ";
            ARROW_RETURN_NOT_OK(
                appendJson(*static_cast<const arrow::StructArray&>(items).field(side), item, out));
        }
        out += ']';
    }
    out += ']';
    return Status::OK();
}

Status appendStruct(const arrow::StructScalar& fields, std::string& out)
{
    out += '{';
    for (int field = 0; field < fields.type->num_fields(); ++field) {
        out += field > 0 ? ", " : "";
        appendQuoted(fields.type->field(field)->name(), out);
        out += ": ";
        ARROW_RETURN_NOT_OK(appendScalar(*fields.value[field], out));
    }
    out += '}';
    return Status::OK();
}

Status appendScalar(const arrow::Scalar& scalar, std::string& out)
{
    const arrow::Type::type id = scalar.type->id();
    if (!scalar.is_valid) {
        out += "null";
    } else if (const auto* list = dynamic_cast<const arrow::BaseListScalar*>(&scalar)) {
        return appendList(*list->value, id == arrow::Type::MAP, out);
    } else if (const auto* fields = dynamic_cast<const arrow::StructScalar*>(&scalar)) {
        return appendStruct(*fields, out);
    } else if (const auto* choice = dynamic_cast<const arrow::UnionScalar*>(&scalar)) {
        out += std::format("[{}, ", static_cast<int>(choice->type_code));
        ARROW_RETURN_NOT_OK(appendScalar(*choice->child_value(), out));
        out += ']';
    } else if (const auto* bytes = dynamic_cast<const arrow::BaseBinaryScalar*>(&scalar)) {
        const std::string_view text = bytes->view();
        appendQuoted(simdutf::validate_utf8(text.data(), text.size())
                         ? std::string(text)
                         : spell(std::string(text), ColumnType::Varbinary),
                     out);
    } else if (arrow::is_numeric(id) || id == arrow::Type::BOOL) {
        out += QByteArray(scalar.ToString()).replace("nan", "NaN").replace("inf", "Infinity");
    } else {
        appendQuoted(scalar.ToString(), out);
    }
    return Status::OK();
}

} // namespace

Status appendJson(const arrow::Array& array, int64_t row, std::string& out)
{
    ARROW_ASSIGN_OR_RAISE(const auto scalar, array.GetScalar(row));
    return appendScalar(*scalar, out);
}

} // namespace casement
