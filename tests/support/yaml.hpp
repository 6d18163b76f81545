#pragma once

#include <yaml-cpp/yaml.h>
#include <ima2ui/json.hpp>

#include <filesystem>

namespace ima2ui::test {

inline Value value_of(const YAML::Node& node) {
    Value value = node.IsMap() ? Value::object() : Value::array();
    if (node.IsNull()) return nullptr;
    if (node.IsScalar()) {
        const Result<Value> plain = parse_json(node.Scalar());
        return node.Tag() == "?" && plain ? *plain : Value(node.Scalar());
    }
    for (const auto& entry : node) {
        if (node.IsMap()) value.set(entry.first.Scalar(), value_of(entry.second));
        if (node.IsSequence()) value.push(value_of(entry));
    }
    return value;
}

inline Value read_yaml(const std::filesystem::path& path) { return value_of(YAML::LoadFile(path.string())); }

}  // namespace ima2ui::test
