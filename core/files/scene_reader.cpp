#include <algorithm>
#include <charconv>
#include <span>

#include "core/files/migration.h"
#include "core/files/scene_fields.h"
#include "core/files/scene_file.h"
#include "core/files/timeline_file.h"
#include "core/formula/geometry.h"
#include "core/layers/shared_definitions.h"
#include "core/math/typed_numbers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

using Kind = TomlNode::Kind;
using Text = const std::string&;
using Parse = std::function<std::string(Text)>;

constexpr size_t max_layers = 1000, max_parameters = 1000;

size_t read_name(const TomlNode& node, const NameList& names) {
  return node.read([&](Text text) { return index_of_name(text, names); });
}

Rgba read_colour(std::string_view text) {
  std::string_view hex = trimmed(text);
  if (hex.starts_with('#')) hex.remove_prefix(1);
  std::string digits;
  for (const char digit : hex) digits.append(hex.size() == 3 ? 2 : 1, digit);
  if (digits.size() == 6) digits += "ff";
  u32 bits = 0;
  if (digits.size() != 8 || std::from_chars(digits.data(), digits.data() + 8, bits, 16).ptr != digits.data() + 8) {
    throw BadInput(quoted_excerpt(text) + " is not a colour such as \"#3484e4\"");
  }
  return {u8(bits >> 24), u8(bits >> 16), u8(bits >> 8), u8(bits)};
}

std::vector<TomlNode>& exactly(size_t count, TomlNode& list) {
  if (list.items().size() != count) list.refuse("expected a list of " + std::to_string(count) + " numbers");
  return list.items();
}

// A lone table stands for a list of one, as when [layer] is typed for [[layer]].
std::span<TomlNode> at_most(size_t count, TomlNode& list) {
  if (list.kind() == Kind::table) return {&list, 1};
  if (list.items().size() > count) list.refuse("there may be at most " + std::to_string(count));
  return list.items();
}

// What the window's formula box would make of the layer's formula, except that one in z is a map.
std::string_view likely_kind(TomlNode& layer, const Definitions& definitions) {
  const TomlNode* formula = layer.find("formula");
  if (const auto dialect = formula ? geometry_dialect(formula->text()) : std::nullopt)
    return dialect == Dialect::flow ? "flow" : "curve";
  try {
    if (formula == nullptr) return "fractal";
    const auto kind = shared_formula(definitions.lent_to(formula->text(), Dialect::any_plot), Dialect::any_plot)->kind;
    return kind == FormulaKind::relation ? "plot" : kind == FormulaKind::real ? "field" : "fractal";
  } catch (const FormulaError&) {
    return formula->text().find('z') == std::string::npos ? "plot" : "fractal";
  }
}

// Of the layers that the tables are about to give. Those that give no formula keep the one that they had.
Definitions definitions_to_come(std::span<TomlNode> tables, const std::vector<Layer>& before) {
  std::vector<std::string_view> texts;
  for (size_t place = 0; place < tables.size(); ++place) {
    const TomlNode* formula = tables[place].find("formula");
    if (formula != nullptr || place < before.size())
      texts.push_back(formula != nullptr ? formula->text() : formula_of(before[place]));
  }
  return tables.size() > 1 ? Definitions(texts) : Definitions();
}

// Replaces each field that it is shown, if the table has its key.
class Reader {
 public:
  explicit Reader(TomlNode& table, const Definitions* definitions = nullptr)
      : table_(table), definitions_(definitions) {}

  // A formula may make sense only with what other layers define.
  template <class Texts, std::convertible_to<Parse> Rule>
  void operator()(const char* key, Texts& value, const Rule& parse) {
    const auto with_definitions = [&](Text text) {
      try {
        return parse(text);
      } catch (const BadInput&) {
        if (definitions_ == nullptr) throw;
        return parse(definitions_->lent_to(text, Dialect::relation));
      }
    };
    if (TomlNode* node = table_.find(key)) read(*node, value, with_definitions);
  }

  void operator()(const char* key, auto& value, const auto&... rule) {
    if (TomlNode* node = table_.find(key)) read(*node, value, rule...);
  }

  void operator()(const char* key, auto& value, const Rare& /*rare*/, const auto&... rule) {
    (*this)(key, value, rule...);
  }

  static void read_part(TomlNode& node, auto& value) { read(node, value); }

 private:
  static void read_keys(TomlNode& node, auto& value) {
    Reader reader(node);
    describe(reader, value);
  }

  template <class Value>
  static void read(TomlNode& node, Value& value, Limits limits = {}) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(read_name(node, names_of(value)));
    } else if constexpr (std::is_integral_v<Value>) {
      value = node.read([&](Text text) { return static_cast<Value>(read_whole(text, limits.lowest, limits.highest)); });
    } else if constexpr (std::is_floating_point_v<Value>) {
      value = Value(node.read([&](Text text) { return read_number(text, limits.lowest, limits.highest); }));
    } else {
      read_keys(node, value);
    }
  }

  template <class Value>
  static void read(TomlNode& node, std::optional<Value>& value, Limits limits = {}) {
    if (node.kind() == Kind::string && lower_case(trimmed(node.text())) == "auto") return value.reset();
    if (!value) value = Value();
    if constexpr (std::is_arithmetic_v<Value>) {
      read(node, *value, limits);
    } else {
      read(node, *value);
    }
  }

  static void read(TomlNode& node, bool& value) { value = node.read(read_truth); }
  static void read(TomlNode& node, std::string& value) { value = node.text(); }
  static void read(TomlNode& node, std::string& value, const Parse& parse) { value = node.read(parse); }
  static void read(TomlNode& node, Decimal& value) { value = node.read(Decimal::parse); }
  static void read(TomlNode& node, Rgba& value) { value = node.read(read_colour); }

  static void read_pair(TomlNode& node, auto& first, auto& second) {
    read(exactly(2, node)[0], first);
    read(node.items()[1], second);
  }

  static void read(TomlNode& node, DecimalComplex& value, const Limits& /*of_its_slider*/ = {}) {
    if (node.kind() == Kind::list) return read_pair(node, value.re, value.im);
    value = node.read(DecimalComplex::parse);
  }

  static void read(TomlNode& node, FieldLayer::Range& range) {
    node.kind() == Kind::list ? read_pair(node, range.low, range.high) : read_keys(node, range);
    if (range.low >= range.high) node.refuse("the low end must be below the high end");
  }

  static void read(TomlNode& node, View& view) {
    read_keys(node, view);
    node.at_place([&] { validate(view); });
  }

  template <size_t count>
  static void read(TomlNode& node, std::array<double, count>& numbers) {
    for (size_t index = 0; index < count; ++index) read(exactly(count, node)[index], numbers[index]);
  }

  static void read(TomlNode& node, std::vector<std::string>& texts, const Parse& parse) {
    texts.clear();
    if (node.kind() == Kind::string) return texts.push_back(node.read(parse));
    for (TomlNode& item : at_most(FractalLayer::max_turns - 1, node)) texts.push_back(item.read(parse));
  }

  static void read(TomlNode& node, std::vector<int>& ranges) {
    constexpr double largest = std::numeric_limits<int>::max();
    ranges.clear();
    for (TomlNode& item : at_most(Indexing::max_ranges, node)) read(item, ranges.emplace_back(), {-largest, largest});
  }

  static void read(TomlNode& node, std::vector<double>& places) {
    decltype(ColourFit::counts) numbers{};
    read(node, numbers);
    places.assign(numbers.begin(), numbers.end());
  }

  // Bare colours are evenly spaced.
  static void read(TomlNode& node, std::vector<GradientStop>& gradient) {
    const std::span<TomlNode> stops = at_most(FractalColouring::max_gradient_stops, node);
    gradient.clear();
    for (TomlNode& written : stops) {
      GradientStop stop{double(gradient.size()) / double(stops.size()), {0, 0, 0, 255}};
      written.kind() == Kind::table ? read_keys(written, stop) : read(written, stop.colour);
      gradient.push_back(stop);
    }
  }

  static void read(TomlNode& node, std::vector<Parameter>& parameters) {
    if (node.entries().size() > max_parameters) node.refuse("there may be at most " + std::to_string(max_parameters));
    for (TomlNode& entry : node.entries()) {
      const auto known = std::ranges::find(parameters, entry.key(), &Parameter::name);
      Parameter& parameter = known != parameters.end() ? *known : parameters.emplace_back(Parameter{entry.key()});
      entry.kind() == Kind::table ? read_keys(entry, parameter) : read(entry, parameter.value);
      const double value = entry.at_place([&] { return read_number(parameter.value.text()); });
      const auto has = [&](const char* key) { return entry.kind() == Kind::table && entry.find(key) != nullptr; };
      if (!has("low")) parameter.low = std::min(parameter.low, value);
      if (!has("high")) parameter.high = std::max(parameter.high, value);
      if (parameter.low >= parameter.high) entry.refuse("the low end must be below the high end");
    }
  }

  static void read(TomlNode& node, std::vector<Layer>& layers) {
    Scene built;
    const Definitions definitions = definitions_to_come(at_most(max_layers, node), layers);
    for (TomlNode& table : at_most(max_layers, node)) {
      const TomlNode* kind = table.find("kind");
      const size_t place = built.layers.size();
      built.layers.push_back(
          kind != nullptr ? fresh_layer(read_name(*kind, layer_kind_names()), built)
          : place < layers.size()
              ? layers[place]
              : fresh_layer(index_of_name(likely_kind(table, definitions), layer_kind_names()), built));
      Reader reader(table, &definitions);
      describe(reader, built.layers.back());
    }
    layers = std::move(built.layers);
  }

  TomlNode& table_;
  const Definitions* definitions_;
};

}  // namespace

u32 check_version(TomlNode& root) {
  const TomlNode* node = root.find("version");
  const u32 version =
      node == nullptr ? scene_format_version : node->read([](Text text) { return read_count(text, 1, 1'000'000); });
  if (version > scene_format_version) {
    throw BadInput("it was saved by a newer Fieldscope, in format version " + std::to_string(version) +
                   "; this one reads up to version " + std::to_string(scene_format_version) + ", so please update it");
  }
  return version;
}

Scene read_scene(TomlNode& table, const Scene& base) {
  Reader reader(table);
  Scene scene = base;
  if (base.layers.empty()) {  // The layers are read early, for the defaults that they bring.
    if (table.find("layer") == nullptr) scene.layers = {{FractalLayer()}};
    reader("layer", scene.layers);
    use_default_look(scene);
  }
  describe(reader, scene);
  share_definitions(scene);
  if (TomlNode* timeline = table.find("timeline")) read_timeline(*timeline, scene);
  if (scene.image.file != base.image.file) scene.image.pixels = nullptr;
  return scene;
}

void read_view(TomlNode& table, View& view) { Reader::read_part(table, view); }

DecimalComplex read_complex(TomlNode& node) {
  DecimalComplex number;
  Reader::read_part(node, number);
  return number;
}

std::vector<GradientStop> read_gradient(TomlNode& list) {
  std::vector<GradientStop> gradient;
  Reader::read_part(list, gradient);
  return gradient;
}

Scene scene_from_root(TomlNode& root, Warnings& warnings) {
  const u32 version = check_version(root);
  Scene scene = read_scene(root);
  migrate(scene, version);
  Warnings unknown = root.unknown_keys();
  if (!root.has_known_keys()) {
    throw BadInput("it holds no scene" + (unknown.empty() ? "" : " (" + unknown.front() + ")"));
  }
  for (std::string& warning : unknown) warnings.push_back(std::move(warning));
  return scene;
}

}  // namespace fieldscope
