#include "core/expr/function.h"

#include "core/base/names.h"

#include <QMap>

namespace casement::expr {
namespace {

const QMap<QString, Function>& functions()
{
    static const QMap<QString, Function> byName = [] {
        QMap<QString, Function> all;
        for (const auto family : {numberFunctions, textFunctions, dateFunctions, formatFunctions}) {
            for (const Function& function : family())
                all.insert(function.name, function);
        }
        return all;
    }();
    return byName;
}

} // namespace

Result<const Function*> findFunction(const QString& name)
{
    const auto found = functions().find(nameKey(name));
    if (found == functions().end())
        return refuse("There is no function %1.%2", excerpt(name), suggestion(name, functionNames()));
    return &*found;
}

QStringList functionNames()
{
    return functions().keys();
}

} // namespace casement::expr
