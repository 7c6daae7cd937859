#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <sstream>
#include <utility>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/importers.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

// One table of the file. It may be missing, as may any key that is at its default.
struct Section {
  TomlNode* table;

  template <class Parse>
  auto read(const char* key, const std::string& usual, const Parse& parse) const {
    const TomlNode* node = table == nullptr ? nullptr : table->find(key);
    return node == nullptr ? parse(usual) : node->read(parse);
  }

  double number(const char* key, const std::string& usual = "0") const {
    return read(key, usual, [](const std::string& text) { return read_number(text); });
  }

  bool flag(const char* key) const { return read(key, "false", read_truth); }
};

// Fraktaler 3 turns by a number whose parts are floats, and its locations depend on their last bits.
std::string rotation_factor(const std::string& degrees) {
  const float radians = float(read_number(degrees, -1e6, 1e6)) * std::numbers::pi_v<float> / 180;
  return formula_text({exactly(float(std::cos(double(radians)))), exactly(float(std::sin(double(radians))))});
}

// Turns opcodes into statements. A value that is used twice gets a name, so the text grows no faster than the list.
class OpcodeReader {
 public:
  void read(const std::string& opcode) {
    if (opcode == "absx" || opcode == "absy") {
      const bool is_x = opcode == "absx";
      (is_x ? fold_.abs_x : fold_.abs_y) = true;
      (is_x ? fold_.negate_x : fold_.negate_y) = false;
    } else if (opcode == "negx" || opcode == "negy") {
      bool& negates = opcode == "negx" ? fold_.negate_x : fold_.negate_y;
      negates = !negates;
    } else if (opcode == "sqr") {
      value_ = raised(take_value(), 2);
    } else if (opcode == "mul") {
      value_ = take_value() + "*" + stored_;
    } else if (opcode == "store") {
      value_ = stored_ = named("w", take_value());
    } else if (opcode.starts_with("rot{") && opcode.ends_with('}')) {
      value_ = take_value() + "*" + rotation_factor(opcode.substr(4, opcode.size() - 5));
    } else {
      throw BadInput("the opcode " + quoted_excerpt(opcode) + " cannot be imported" +
                     (opcode == "add" ? " anywhere but at the end" : ""));
    }
  }

  std::string finish() {
    const std::string last = take_value();
    return statements_ + last + "+c";
  }

 private:
  std::string named(const std::string& name, const std::string& value) {
    if (value == "z" || value == name) return value;
    statements_ += name + " = " + value + "; ";
    return name;
  }

  std::string take_value() {
    const Fold fold = std::exchange(fold_, {});
    const bool splits = fold.abs_x || fold.abs_y || fold.negate_x;
    return folded(splits && value_ != stored_ ? named("u", value_) : value_, fold);
  }

  std::string statements_, value_ = "z", stored_ = "z";
  Fold fold_;  // Still to be applied to the value.
};

std::string formula_from_opcodes(const std::string& text) {
  constexpr int most_opcodes = 500;
  std::istringstream words(lower_case(text));
  OpcodeReader reader;
  int count = 0;
  for (std::string opcode; words >> opcode; reader.read(opcode)) {
    if (++count > most_opcodes)
      throw BadInput("a formula may have at most " + std::to_string(most_opcodes) + " opcodes");
    if (opcode == "add" && (words >> std::ws).eof()) return reader.finish();
  }
  throw BadInput("the opcodes must end with 'add'");
}

std::string formula_of_block(TomlNode& table) {
  const TomlNode* opcodes = table.find("opcodes");
  if (opcodes != nullptr && !trimmed(opcodes->text()).empty()) return opcodes->read(formula_from_opcodes);
  const Section block{&table};
  const Fold fold{block.flag("abs_x"), block.flag("abs_y"), block.flag("neg_x"), block.flag("neg_y")};
  const u32 power =
      block.read("power", "2", [](const std::string& text) { return read_count(text, 2, max_imported_power); });
  return raised(folded("z", fold), power) + "+c";
}

void read_formulas(TomlNode* blocks, FractalLayer& layer) {
  if (blocks == nullptr || blocks->children().empty()) return;
  std::vector<std::string> maps;
  if (blocks->kind() == TomlNode::Kind::table) {
    maps.push_back(formula_of_block(*blocks));
  } else {
    std::ranges::transform(blocks->items(), std::back_inserter(maps), formula_of_block);
  }
  blocks->at_place([&] { set_maps(layer, maps); });
}

View view_of(Section location, Section transform) {
  const double degrees = transform.number("rotate");
  const bool reflects = transform.flag("reflect");
  // The file stretches before it turns, and a view after, so the direction of the stretch turns too.
  const ViewTransform stretch = stretch_along(transform.number("stretch_angle") + (reflects ? -degrees : degrees),
                                              std::exp2(transform.number("stretch_amount") / 100));
  return {.center = {location.read("real", "0", Decimal::parse), location.read("imag", "0", Decimal::parse)},
          .span = location.read("zoom", "1", span_at_zoom),
          .rotation_degrees = degrees,
          .transform = reflects ? upside_down(stretch) : stretch};
}

}  // namespace

bool is_fraktaler(const TomlNode& root) {
  constexpr std::array<std::string_view, 5> keys{"program", "location", "bailout", "transform", "formula"};
  const bool has_layers = std::ranges::find(root.children(), "layer", &TomlNode::key) != root.children().end();
  return !has_layers && std::ranges::any_of(root.children(), [&](const TomlNode& node) {
    const bool fits = node.key() == "program" || !node.children().empty();
    return fits && std::ranges::find(keys, lower_case(node.key())) != keys.end();
  });
}

Scene import_fraktaler(TomlNode& root, Warnings& warnings) {
  const Section location{root.find("location")}, bailout{root.find("bailout")}, transform{root.find("transform")};
  FractalLayer layer{.plane = Plane::mandelbrot,
                     .iterations = bailout.read("iterations", "1024", read_iterations),
                     .bailout = usable_bailout(bailout.number("escape_radius", "625"), warnings)};
  read_formulas(root.find("formula"), layer);
  const View view = view_of(location, transform);

  std::vector<std::string> lost;
  for (const char* key : {"exponential_map", "vertical_flip"}) {
    if (transform.flag(key)) lost.emplace_back(key);
  }
  for (const char* key : {"colour", "postprocessing"}) {
    if (root.find(key) != nullptr) lost.emplace_back(key);
  }
  warn_of_losses(lost, warnings);
  // Elsewhere, keys that are not read only tune the other program. Here they would be slips that move the view.
  for (const Section section : {location, transform}) {
    if (section.table != nullptr) std::ranges::move(section.table->unknown_keys(), std::back_inserter(warnings));
  }
  return {.layers = {{layer}}, .view = view};
}

}  // namespace fieldscope
