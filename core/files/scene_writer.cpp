#include <format>

#include "core/files/scene_fields.h"
#include "core/files/scene_file.h"
#include "core/files/timeline_file.h"
#include "core/formula/definitions.h"

namespace fieldscope {
namespace {

using Kind = TomlNode::Kind;

// Adds each field that it is shown to a table.
class Writer {
 public:
  explicit Writer(TomlNode& table) : table_(table) {}

  void operator()(const char* key, auto& value, const auto&... /*rule*/) { table_.add(key, node(value)); }

  template <class Value>
  void operator()(const char* key, Value& value, const Rare& /*rare*/, const auto&... /*rule*/) {
    static const Value usual{};
    if (value != usual) table_.add(key, node(value));
  }

  template <class Value>
  static TomlNode node(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return string(std::string(names_of(value).at(static_cast<size_t>(value))));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      const std::string shortest = std::format("{}", value);
      return TomlNode(Kind::word, std::is_floating_point_v<Value> ? Decimal::parse(shortest).text() : shortest);
    } else if constexpr (std::ranges::range<Value>) {
      TomlNode list(Kind::list);
      for (auto& item : value) list.add("", node(item));
      return list;
    } else {
      TomlNode table;
      if constexpr (std::same_as<Value, Layer>)
        table.add("kind", string(std::string(layer_kind_names().at(value.content.index()))));
      Writer writer(table);
      describe(writer, value);
      return table;
    }
  }

 private:
  static TomlNode string(const std::string& text) { return TomlNode(Kind::string, text); }

  static TomlNode node(std::string& text) { return string(std::string(text_to_save(text))); }
  // Quoted, because other readers of TOML would round a bare number to a double.
  static TomlNode node(Decimal& number) { return string(number.text()); }
  static TomlNode node(DecimalComplex& number) { return string(number.text()); }

  static TomlNode node(Rgba& colour) {
    const std::string text = std::format("#{:02x}{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b, colour.a);
    return string(colour.a == 255 ? text.substr(0, 7) : text);
  }

  template <class Value>
  static TomlNode node(std::optional<Value>& value) {
    return value ? node(*value) : string("auto");
  }

  static TomlNode node(std::vector<Parameter>& parameters) {
    TomlNode table;
    for (Parameter& parameter : parameters) table.add(parameter.name, node(parameter));
    return table;
  }

  TomlNode& table_;
};

}  // namespace

TomlNode scene_table(const Scene& scene) {
  Scene described = scene;
  TomlNode table = Writer::node(described);
  if (scene.timeline != Timeline()) table.add("timeline", timeline_table(scene));
  return table;
}

TomlNode view_table(View view, bool always_names_transform) {
  TomlNode table = Writer::node(view);
  if (always_names_transform && table.find("transform") == nullptr)
    table.add("transform", Writer::node(view.transform));
  return table;
}

TomlNode gradient_list(std::vector<GradientStop> gradient) { return Writer::node(gradient); }

std::string scene_to_toml(const Scene& scene) {
  return std::format("# A Fieldscope scene\nversion = {}\n{}", scene_format_version, format_toml(scene_table(scene)));
}

}  // namespace fieldscope
